#!/usr/bin/env bats
# What a program pays for tasks and errno, and the C++ headers that keel gives threads to.
load ../support/boards

setup() { cd "$BATS_TEST_TMPDIR" || return; }

@test "errno, a local static and a mutex link neither newlib's context, tasks nor the clock" {
    cat >main.cpp <<'END'
#include <cerrno>
#include <cstdlib>
#include <mutex>
std::mutex mutex;
int main(int, char **argv)
{
    std::lock_guard<std::mutex> held(mutex);
    static long number = strtol(argv[0], nullptr, 10);
    return errno + number;
}
END
    firmware lm3s6965evb main.elf main.cpp -lstdc++_nano
    run arm-none-eabi-nm --defined-only main.elf
    [[ $output == *__errno* && ! $output =~ __keel_reent_tail|keel_task_|keel_clock_us ]]
}

@test "the headers that mention threads compile" {
    printf '#include <%s>\n' atomic condition_variable future iostream memory_resource mutex \
        shared_mutex thread ext/concurrence.h >all.cpp
    read -ra flags <<<"$(keel-config microbit --cxxflags)"
    for standard in 11 20; do
        arm-none-eabi-g++ "${flags[@]}" -std=c++$standard -Wall -Wextra -Werror -fsyntax-only all.cpp
    done
}

@test "FreeRTOS with no port is refused with the line to add" {
    cat >main.c <<'END'
#include <keel/tls.h>
__attribute__((noinline)) void vTaskSwitchContext(void) { SWITCH; }
int main(void) { vTaskSwitchContext(); }
END
    run firmware lm3s6965evb main.elf main.c '-DSWITCH=__asm__("nop")'
    [[ $status != 0 && $output == *'#include <keel/freertos.h>'* ]]
    firmware lm3s6965evb main.elf main.c '-DSWITCH=keel_tls_switch(keel_tls_current())'
}

@test "ThreadX may have the end of RAM only if the heap does not" {
    cat >main.c <<'END'
#include <stdlib.h>
extern char _end[];
void *volatile unused_memory;
void _tx_initialize_low_level(void) { unused_memory = _end; }
int main(void) { _tx_initialize_low_level(); return !BLOCK; }
END
    run firmware lm3s6965evb main.elf main.c '-DBLOCK=(unused_memory = malloc(8))'
    [[ $status != 0 && $output == *'gives ThreadX the RAM from _end'* ]]
    firmware lm3s6965evb main.elf main.c -DBLOCK=1
}

@test "an _sbrk that hands out the heap's RAM is refused, but only if something calls it" {
    cat >main.c <<'END'
#include <stdlib.h>
extern char _end[];
void *volatile block;
__attribute__((noinline)) void *_sbrk(int more) { static char *top = _end; return (top += more) - more; }
int main(void) { block = malloc(8); block = MORE; }
END
    run firmware lm3s6965evb main.elf main.c '-DMORE=_sbrk(8)'
    [[ $status != 0 && $output == *'hands out the RAM from _end'* ]]
    firmware lm3s6965evb main.elf main.c -DMORE=0 -fno-function-sections
}

@test "a script of the program's own needs thread-local sections only for thread-local data" {
    cat >main.c <<'END'
#include <errno.h>
#include <keel/tls.h>
#include <stdio.h>
KIND volatile int count;
void SysTick_Handler(void) {}
int main(void)
{
    static char memory[256];
    errno = EDOM;
    keel_tls_switch(keel_tls_init(memory, sizeof memory));
    puts(errno + count ? "shared" : "apart");
}
END
    local own=$BATS_TEST_DIRNAME/../link/support
    OPTIONS=--no-startup firmware lm3s6965evb main.elf main.c -DKIND= "$own/own_start.c" -T "$own/own.ld"
    [ "$(keel-run main.elf)" = apart ]
    OPTIONS=--no-startup run firmware lm3s6965evb main.elf main.c -DKIND=_Thread_local "$own/own_start.c" -T "$own/own.ld"
    [[ $status != 0 && $output == *'thread_local needs the __tls_ symbols'* ]]
}
