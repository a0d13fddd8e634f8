#!/usr/bin/env bats
# A failure in words, with its place in the source.

load support/helpers

setup_file() {
    for board in $(select_boards each-library mps2-an386); do
        build "$board" "$board.elf" crashes.cpp
    done
    build lm3s6965evb a.elf crashes.cpp
    OPTIONS=--small build lm3s6965evb small.elf crashes.cpp
}

place() { at crashes.cpp "$1"; }

bare_qemu() {
    timeout 60 qemu-system-arm -M lm3s6965evb -nic none -display none -serial none -monitor none \
        -chardev stdio,id=out -semihosting-config enable=on,chardev=out -kernel "$1" </dev/null
}

@test "a panic names its callers, inlined ones too, and leaves stdout to the program" {
    for board in $(select_boards each-library mps2-an386); do
        runs 70 "$board.elf" -- panic
        [ "$output" = before ]
        reports "code 'q': no grip" give_up "$(place 'gives up')" 'robot::Arm::move(char)' \
            "$(place inlines)" 'from main' "$(place moves)"
    done
}

@test "a failure within the library is traced to the program's call" {
    for board in $(select_boards each-library mps2-an386); do
        runs 70 "$board.elf" -- new
        reports 'out of memory' '100000000 bytes' "$(place allocates)" "$(place moves)"
        runs 70 "$board.elf" -- fault
        reports fault memset "$(place faults)" 'r0 ' 'pc 0x'
    done
}

@test "a fault gives its address and status bits" {
    runs 70 a.elf -- fault
    reports 'fault address 0x1ff000' DACCVIOL CFSR
}

@test "a call through a null pointer is called one, and blames the caller" {
    echo 'void (*volatile callback)(void); int main(void) { callback(); return 1; }' >null.c
    for board in $(select_boards each-library); do
        firmware "$board" null.elf null.c
        runs 70 null.elf
        reports 'a call through a null pointer' 'no known function' 'from main at null.c:1'
    done
}

@test "an unhandled interrupt gives its number and the handler's name" {
    runs 70 a.elf -- interrupt
    reports 'unhandled interrupt 5' IRQ5_Handler Arm::move "$(place moves)"
}

@test "runaway recursion is shown once, with its depth" {
    runs 70 a.elf -- overflow
    reports 'stack overflow' "$(place dives)" ' times)' "$(place overflows)" "$(place moves)"
}

@test "a hang says where the program was" {
    hangs() {
        runs 124 a.elf "$1" -- hang &&
            reports "timed out after ${1#*=} s" Arm::move "$(place hangs)" "$(place moves)"
    }
    patiently hangs
    [ "$output" = before ]
}

@test "unoptimised code, whose frames need a frame pointer, unwinds too" {
    for board in $(select_boards lm3s6965evb versatilepb); do
        build "$board" plain.elf crashes.cpp -O0
        runs 70 plain.elf
        reports "$(place 'gives up')" "$(place moves)"
    done
}

@test "without debug information there are names, and without symbols still the cause" {
    arm-none-eabi-strip -g a.elf -o nameless.elf
    runs 70 nameless.elf -- new
    reports 'out of memory' 'robot::Arm::move(char) at 0x'
    for image in a.elf small.elf; do
        arm-none-eabi-strip "$image" -o stripped.elf
        runs 70 stripped.elf
        reports "code 'q'"
        [ "$output" = before ]
    done
}

@test "--small gives the cause" {
    runs 70 small.elf -- new
    reports 'out of memory'
}

@test "a part's panic is found although it has no console" {
    build lm3s6965 part.elf silent_part.c
    runs 70 part.elf
    reports abort "$(at silent_part.c aborts)"
    OPTIONS=--small build lm3s6965 part.elf silent_part.c
    runs 70 part.elf
}

@test "a pasted report is decoded, however the terminal kept it" {
    run -70 --separate-stderr bare_qemu a.elf
    echo "$output" >log
    tr -d '\025' <log | sed 's/^/[12:00:01] /; s/$/\r/' >stamped
    fold -w 40 log >wrapped
    iconv -t utf-16 stamped >wide
    fold -w 33 log | sed 's/^/[12:00:01] /' >stamped-rows
    fold -w 2 log >narrow
    sed 's/ /\xc2\xa0 /g; s/^/\x1b[0;31m/; s/$/\x1b[0m/; s/no.*grip/no grip/' log >styled
    for log in log stamped wrapped wide stamped-rows narrow styled; do
        runs 0 a.elf --decode="$log"
        reports $'code \'q\': no grip\n' "$(place 'gives up')"
    done
    runs 0 a.elf --decode <log
    runs 0 small.elf --decode <<<'speed 3 !S'
    reports 'stack overflow'
}

@test "a damaged report is not passed off as sound" {
    sed 's/ 00000071 / 00000041 /' log >damaged
    runs 1 a.elf --decode=damaged
    reports checksum
    runs 1 a.elf --decode < <(head -c 90 log)
    reports 'cut short'
    refuses 'no report' a.elf --decode <<<'Hello!A'
}

@test "a report of version 1 is still understood" {
    runs 0 a.elf --decode <<<'!D 6b654301 00000044 00000000 20001008 00000000 00000000
        00000000 00000000 00000000 00000000 00000201 00000000
        20000fe0 00000000 00000000 00000000 c20432ea'
    reports 'double free of 0x20001008'
}

@test "an older image's record is not blamed on this one in silence, nor damage on another image" {
    runs 0 a.elf --decode <<<'!P 6b654301 00000050 00000f8b 00000000 00000000 00000000 00000000
        00000000 00000000 00000000 000002e9 00000000 20000fe0 00000000 00000000 00000000 61ee045b'
    reports 'keel 0.1, which a.elf is not' $'stopped by the program\n'
    echo '#include <stdlib.h>
        int main(void) { abort(); }' >abort.c
    firmware lm3s6965evb abort.elf abort.c
    bare_qemu abort.elf >log || true
    runs 1 abort.elf --decode < <(sed 's/00000000/0000000/' log)
    reports damaged
    runs 0 abort.elf --decode < <(sed 's/ *$/\\n"}/' log)
    reports $'abort was called\n'
}

@test "a report from a part that QEMU lacks is decoded, with the vendor's name for a handler" {
    build stm32f103c8t6 part.elf silent_part.c
    runs 0 part.elf --decode <<<'!I 6b654301 00000049 00000000 00000000 00000000 00000000
        00000000 00000000 00000000 00000000 08000200 01000000
        20000fe0 00000035 00000000 00000000 3618f07d'
    reports 'unhandled interrupt 37' 'USART1_IRQHandler or IRQ37_Handler'
}
