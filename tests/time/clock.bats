#!/usr/bin/env bats
# The clock of each board, and what a part must define.

bats_require_minimum_version 1.5.0
load ../support/boards

setup() { cd "$BATS_TEST_TMPDIR" || return; }

@test "each board's clock agrees with the program's own timer" {
    for pair in lm3s6965evb:12500 microbit:16000 netduinoplus2:168000 mps2-an386:25000 \
        mps2-an500:25000 mps2-an505:20000 mps3-an547:32000 versatilepb:1000; do
        [[ $(select_boards "${pair%:*}") ]] || continue
        echo "on ${pair%:*}"
        firmware "${pair%:*}" a.elf "$BATS_TEST_DIRNAME/support/against_timer.c" -DTIMER_KHZ="${pair#*:}"
        keel-run a.elf --timeout=120 </dev/null
    done
}

@test "the board that has no timer to spare still has a clock" {
    echo '#include <time.h>
        int main(void) { for (clock_t start = clock(); clock() == start;) {} }' >a.c
    firmware stm32vldiscovery a.elf a.c
    keel-run a.elf
}

@test "a part that asks the time must define the clock, which may be in a library" {
    echo '#include <time.h>
        int main(void) { return time(0) + clock(); }' >a.c
    run ! firmware stm32f407vg a.elf a.c -lc_nano -lnosys
    [[ $output == *'define keel_clock_us'* ]]

    echo 'unsigned long long keel_clock_us(void) { return 2000000; }' >clock.c
    firmware lm3s6965evb clock.o -c clock.c
    arm-none-eabi-ar rcs libclock.a clock.o
    firmware lm3s6965 a.elf -L. -lclock a.c
    firmware lm3s6965evb a.elf -L. -lclock a.c
    run -202 keel-run a.elf
}

@test "a program written for newlib keeps its own clocks" {
    echo '#include <sys/time.h>
        #include <sys/times.h>
        #include <time.h>
        int _gettimeofday(struct timeval *now, void *zone) { now->tv_sec = 30; return 0; }
        clock_t _times(struct tms *spent) { *spent = (struct tms){4, 5}; return 0; }
        int main(void) { return time(0) + clock(); }' >a.c
    firmware lm3s6965 a.elf a.c -lc_nano
    firmware lm3s6965evb a.elf a.c -lc_nano
    run -39 keel-run a.elf
}
