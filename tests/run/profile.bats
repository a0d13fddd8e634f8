#!/usr/bin/env bats
# --profile, baselines and coverage.

load support/helpers

setup_file() {
    build lm3s6965evb a.elf costs.c -fno-ipa-cp
    build lm3s6965evb slower.elf costs.c -fno-ipa-cp -DTURNS=11
    keel-run "$BATS_FILE_TMPDIR/a.elf" --save-profile="$BATS_FILE_TMPDIR/base"
}

# usage: row FILE FUNCTION   Prints calls, instructions, cycles and the worst of the last two.
row() { awk -v name="$2" '$8 == name { print $2, $3, $4, $5, $6 }' "$1"; }
figure() { awk -v key="$2" '$1 == key { print $2 }' "$1"; }

@test "cycles follow the Cortex-M3's table" {
    [ "$(row base known)" = "3 45 90 25 50" ]
}

# usage: cycles_of FUNCTION...
cycles_of() { for name; do row each "$name" | cut -d ' ' -f 3; done | xargs; }

@test "an unaligned access takes a cycle for each further transfer, wherever keel is installed" {
    build lm3s6965evb each.elf unaligned.c
    mkdir -p with,comma/{bin,lib/keel}
    cp "$(command -v keel-run)" with,comma/bin
    run -0 with,comma/bin/keel-run each.elf --save-profile=each
    holds "$output" 'billed as aligned'
    [ "$(cycles_of word{0..3} half{1,2} byte1)" = "7 7 7 7 7 7 7" ]

    cp "$(dirname "$(command -v keel-run)")/../lib/keel/qemu-plugin.so" with,comma/lib/keel
    run -0 with,comma/bin/keel-run each.elf --save-profile=each
    [[ -z $output && $(cycles_of word{0..3} half{1,2} byte1) == "7 11 9 11 9 7 7" ]]
}

@test "calls are followed through pointers, recursion, longjmp and interrupts on each core" {
    for board in $(select_boards each-library mps3-an547); do
        build "$board" each.elf costs.c -fno-ipa-cp
        runs 0 each.elf --save-profile=each
        cat each
        [[ $(row each known) == "3 45 "*" 25 "* && $(row each recurses) == "5 "* ]]
        [[ $(row each main) == "1 "* && $(row each leaves) == "1 "* ]]
        # Neither is billed for what ran after it, or for the handler.
        read -r _ leaves _ <<<"$(row each leaves)"
        read -r _ interrupted _ <<<"$(row each interrupted)"
        ((leaves < 40 && interrupted < 32))
        # The cycles of `known` and of `rare`, worked by hand from each core's manual.
        case $board in
        microbit) [[ $(row each known) == *" 25 51" && $(row each rare) == *" 12" ]] ;;
        versatilepb) [[ $(row each known) == *" 25 54" && $(row each rare) == *" 9" ]] ;;
        versatilepb-thumb) [[ $(row each known) == *" 25 54" && $(row each rare) == *" 5" ]] ;;
        esac
    done
}

@test "the table has each function, and the peaks" {
    runs 0 a.elf --profile
    reports 'modelled on Cortex-M3' '3        15.0        25        30.0        50' known \
        'flash bytes' 'peak stack bytes' 'peak heap bytes'
    arm-none-eabi-objcopy -O binary a.elf a.bin
    (($(figure base flash) == $(stat -c %s a.bin)))
    (($(figure base stack) >= 640 && $(figure base stack) < 720))
    (($(figure base heap) >= 1000 && $(figure base heap) <= 1032))
}

@test "a baseline fails a run that is worse, and is not replaced by it" {
    runs 0 a.elf --baseline=base
    cp base kept
    runs 1 slower.elf --baseline=kept --save-profile=kept
    reports 'peak stack' 'peak heap' 'worst cycles of known rose from 50 to 54'
    cmp base kept
    runs 0 slower.elf --baseline=base --tolerance=50%
}

@test "a baseline of version 1 loads, however it was saved" {
    printf '\xef\xbb\xbf%s\r\n' 'keel-profile 1' >old
    printf '%s\r\n' '' 'machine lm3s6965evb' 'flash 100' 'function 3 45 90 25 49 90 known' >>old
    runs 1 a.elf --baseline=old
    reports 'flash bytes rose from 100' 'worst cycles of known rose from 49 to 50'
}

@test "a bad baseline is refused" {
    refuses 'not a profile' a.elf --baseline=a.elf
    refuses ':3: not a line' a.elf --baseline=<(sed '3s/$/x/' base)
    refuses 'newer keel' a.elf --baseline=<(sed '1s/1/2/' base)
    refuses microbit a.elf --baseline=<(sed 's/lm3s6965evb/microbit/' base)
}

# usage: hits TAG   Prints how often gcov says that the tagged line of crashes.cpp ran.
hits() { sed -n "s|^ *\([0-9#]*\)\*\?:.*// $1\$|\1|p" counts | head -n 1; }

@test "coverage adds up over runs, also ones that crash, and starts afresh after a rebuild" {
    for board in $(select_boards lm3s6965evb versatilepb-thumb); do
        build "$board" covered.elf crashes.cpp --coverage -O0
        keel-run covered.elf -- return &
        keel-run covered.elf -- return
        wait $!
        runs 70 covered.elf -- panic
        arm-none-eabi-gcov --stdout covered.elf-crashes.gcda >counts
        [[ $(hits moves) == 3 && $(hits 'gives up') == 1 && $(hits allocates) == '#####' ]]
    done
}

@test "coverage outlasts resets" {
    build lm3s6965evb covered.elf acts.c --coverage -O0
    runs 0 covered.elf -- reset 3
    arm-none-eabi-gcov --stdout covered.elf-acts.gcda | grep -E '^ *4:.*starts = starts'
}

@test "peak heap counts blocks that were never written, with each allocator" {
    for options in --heap=bump --small; do
        OPTIONS=$options build lm3s6965evb each.elf costs.c -DBLOCK=40000
        runs 0 each.elf --save-profile=each
        (($(figure each heap) >= 40000 && $(figure each heap) <= 40032))
    done
}
