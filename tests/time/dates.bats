#!/usr/bin/env bats
# Compares gmtime, localtime and mktime with the host's. DATES_SEED chooses other cases.

load ../support/boards

@test "dates and time zones agree with the host's" {
    cd "$BATS_TEST_TMPDIR"
    program=("$BATS_TEST_DIRNAME/support/random_dates.c" -DSEED="${DATES_SEED:-1}" -DCASES=330)
    cc "${program[@]}" -o reference
    ./reference >expected
    grep -q 'daylight 1' expected
    for board in $(select_boards lm3s6965evb microbit); do
        firmware "$board" a.elf "${program[@]}" -lc_nano
        keel-run a.elf --timeout=600 </dev/null >actual
        diff -U2 expected actual | head -n 20
        cmp expected actual
    done
}

@test "without tasks, gmtime needs no thread-local data, heap or 64-bit division" {
    cd "$BATS_TEST_TMPDIR"
    echo '#include <time.h>
        time_t when; int main(void) { return gmtime(&when)->tm_sec; }' >a.c
    firmware lm3s6965evb a.elf a.c -lc_nano
    symbols=$(arm-none-eabi-nm a.elf | grep -v " A ")
    [[ ! $symbols =~ read_tp|malloc|ldivmod ]]
}
