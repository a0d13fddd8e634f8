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
    run arm-none-eabi-nm main.elf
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
