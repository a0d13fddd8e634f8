#!/usr/bin/env bats
# The tasks of an RTOS and their stacks.
# shellcheck disable=SC2016,SC2154
load support/common

# usage: with_kernel FLAG... <SOURCE
with_kernel() {
    {
        echo '#include "kernel.h"'
        echo 'volatile int sink;'
        echo '#define TASK(name, size) void name(void *p) { volatile char a[size]; for (;;) a[0] = __LINE__; }'
        cat
    } | program lm3s6965evb main.c -I"$support" "$support/kernel.c" "$@"
}

sizes() { query 'map { "$_=" . ($s{$_}{size} // "?") } sort grep { $_ ne "main" && $_ ne "panic" } keys %s'; }

@test "tasks and their sizes are read from the calls that create them" {
    cat >created.c <<'END'
TASK(plain, 8) TASK(helped, 16) TASK(too, 24) TASK(row1, 32) TASK(row2, 40)
TASK(global, 48) TASK(local, 56) TASK(usual, 64)
static const struct { task_function *entry; uint16_t words; } rows[] = {{row1, 201}, {row2, 202}};
static const struct attributes attributes = {.stack_size = 1200};
__attribute__((noipa)) void spawn(unsigned bytes, task_function *entry) { xTaskCreate(entry, 0, bytes >> 2); }
int main(void)
{
    xTaskCreate(plain, "plain", 128);
    spawn(600, helped), spawn(700, too);
    for (int i = 0; i < sink; i++) xTaskCreate(rows[i].entry, 0, rows[i].words);
    struct attributes mine;
    mine.stack_size = 1300;
    osThreadNew(local, 0, &mine), osThreadNew(global, 0, &attributes), osThreadNew(usual, 0, 0);
    start_kernel();
}
END
    for level in -O0 -Os -O2; do
        with_kernel $level <created.c
        finds ""
        [[ $(sizes) == "global=1200 helped=600 idle=308 local=1300 plain=512 row1=804 row2=808 too=700 usual=400" ]]
    done
}

@test "a creation's arguments may be local variables, unless their addresses are given away" {
    cat >local.c <<'END'
TASK(named, 8)
__attribute__((noipa)) void fill(void *to) { sink = (int)to; }
void start(unsigned words)
{
    task_function *entry = named;
    char name[8];
    fill(GIVEN);
    xTaskCreate(entry, name, words);
}
int main(void) { start(128); }
END
    with_kernel -O0 -DGIVEN=name <local.c
    finds ""
    [[ $(sizes) == named=512 ]]
    with_kernel -O0 -DGIVEN='sink ? (void *)&words : name' <local.c
    finds unknown-size
}

@test "the size that the remedy gives a task allows for the larger guard that comes with it" {
    with_kernel <<<'TASK(deep, 1800) int main(void) { xTaskCreate(deep, 0, 100); }'
    echo 'reserve guard 256' >facts
    finds overflow --facts=facts
    sed -n 's/.*give it \([0-9]*\) bytes.*/task deep \1/p' report >>facts
    finds "" --facts=facts
}

@test "a creation that the compiler has specialised still counts" {
    with_kernel -O2 -flto <<<'TASK(a, 600) TASK(b, 8) int main(void) { xTaskCreate(a, 0, 128); xTaskCreate(b, 0, 128); }'
    finds overflow
    [[ $(sizes) == "a=512 b=512" ]]
}

@test "a size or a function that is not constant is a finding, which a fact mends" {
    with_kernel <<<'TASK(blink, 8) int main(void) { xTaskCreate(blink, 0, sink); }'
    finds unknown-size
    echo "task blink 512" >facts
    finds "" --facts=facts
    with_kernel <<'END'
TASK(first, 8) void second(void *p) {}
task_function *entries[] = {first, second};
int main(void) { xTaskCreate(entries[sink], 0, 128); }
END
    finds process-stack
    echo "task first 512" >facts
    finds unstated-task --facts=facts
    echo "task second 512" >>facts
    finds "" --facts=facts
}

@test "a task that the facts forget is reported" {
    program lm3s6965evb main.c <<'END'
void (*volatile entries[2])(void *), (*volatile on_timer[2])(void *);
void stated(void *p) { for (;;) {} }
void forgotten(void *p) { volatile char a[600]; a[0] = 0; }
int main(void) { entries[0] = stated; entries[1] = forgotten; if (on_timer[1]) on_timer[1](0); __asm__("msr psp, r0"); }
END
    echo "task stated 256" >facts
    finds unstated-task --facts=facts
    says "'task forgotten BYTES'"
    echo "task forgotten 256" >>facts
    finds overflow --facts=facts
}

@test "the panic hook runs on the main stack, and not on a task's" {
    with_kernel <<'END'
#include <stdlib.h>
void keel_on_panic(int code, const char *words) { volatile char a[800]; a[0] = 0; }
void fails(void *p) { abort(); }
int main(void) { xTaskCreate(fails, 0, 64); }
END
    finds ""
    (($(query '$s{main}{needed}') > 800))
}

# The core's frame, the kernel's, and 8 bytes that the kernel loses at the top.
@test "a task's stack must hold all that a port saves on it" {
    echo 'volatile float real; void (*volatile entry)(void);
        void task(void) { for (;;) real *= 3; } int main(void) { entry = task; }' >main.c
    echo "task task 1K" >facts
    for row in microbit:36+40+8 mps2-an386:108+104+8 mps2-an505:108+112+8 versatilepb:72+8; do
        firmware "${row%:*}" t.elf main.c
        (($(query '$e{task}{saved}' --facts=facts) == ${row#*:}))
    done
    firmware lm3s6965evb t.elf main.c -Wl,--defsym=extra=24
    printf 'reserve extra 10\nreserve guard 256\n' >>facts
    (($(query '$e{task}{saved}' --facts=facts) == 36 + 40 + 8 + 24 + 10 + 2 * 64 + 32))
}

@test "an RTOS that is given _end beside keel's heap is found" {
    cat >low_level.S <<'END'
.syntax unified
.globl low_level
.type low_level, %function
low_level:
    ldr r0, =unused_memory; ldr r1, =_end; str r1, [r0]; bx lr
.size low_level, . - low_level
END
    cat >main.c <<'END'
#include <stdlib.h>
void low_level(void), *volatile unused_memory, *volatile block;
char last[8];
int main(void) { block = last + 8; block = THEN; low_level(); }
END
    for call in 'malloc(8)' 'realloc(block,8)'; do
        firmware lm3s6965evb t.elf main.c low_level.S -DTHEN="$call"
        finds second-heap
        says "low_level"
    done
    firmware lm3s6965evb t.elf main.c low_level.S -DTHEN=0
    finds ""
}
