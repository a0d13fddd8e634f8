#!/usr/bin/env bats
# examples/robot, as a user would build it.

load support/helpers

robot() { make -s -C "$BATS_TEST_DIRNAME/../../examples/robot" BUILD="$PWD/$1" DEVICE="$1" "$2"; }

@test "the robot passes its tests, plays its demo on the UART and satisfies keel-check" {
    for board in $(select_boards lm3s6965evb versatilepb); do
        robot "$board" test
        run -0 --separate-stderr robot "$board" demo
        prints '(pi): target 500 mm/s, speed 500' '(open): target 500 mm/s, speed 299' \
            'no goal: x 59' 'heap: 0 bytes used' 'stack: ' 'last crash: none' 'robot ready' 'last crash: code P'
        [[ $output != *error* ]]
        reports 'asked to crash'
        runs 0 "$board/robot.elf" --decode <<<"$output"
        reports 'asked to crash' commands.cpp:
        keel-check "$board/robot.elf"
    done
}

@test "a terminal is a serial one while the robot runs, and as it was afterwards" {
    [[ $(select_boards lm3s6965evb) ]] || skip "not for these boards"
    robot lm3s6965evb all
    rm -f screen
    { eventually grep -qs 'robot ready' screen && printf 'stacx\177k\rquit\r'; } |
        script -qfec 'stty -g >before; keel-run lm3s6965evb/robot.elf; stty -g >after' screen
    cmp before after
    holds "$(<screen)" $'stacx\b \bk' 'stack: '
    [ "$(grep -c quit screen)" = 1 ]
}
