#!/usr/bin/env bats
# What a part does after a panic, and what its one line tells. These run on bare QEMU, since keel-run
# would stop at the first report.

bats_require_minimum_version 1.5.0
load ../support/boards

support=$BATS_TEST_DIRNAME/support

setup() { cd "$BATS_TEST_TMPDIR" || return; }

# usage: boot MACHINE IMAGE
boot() {
    timeout 120 qemu-system-arm -M "$1" -nic none -display none -monitor none -serial file:serial.log \
        -icount shift=7,sleep=off -semihosting-config enable=on,target=native -kernel "$2" 2>/dev/null
}

# usage: field IMAGE [FLAGS...]
field() { firmware lm3s6965 "$1" "$support/field.cpp" -DOFFSET=1 -w "${@:2}"; }

line_of() { echo "field.cpp:$(grep -n "// $1\$" "$support/field.cpp" | cut -d: -f1)"; }

@test "a failure at any instruction runs the hook, nothing else of the program's, and the reset" {
    firmware lm3s6965 a.elf "$support/busy.c"
    boot lm3s6965evb a.elf
    OPTIONS=--small firmware nrf51822-qfaa a.elf "$support/busy.c"
    boot microbit a.elf
}

@test "the line outlasts a UART's queue, and gives the calls, the time and the image" {
    for level in -Os -O0; do
        field a.elf "$level"
        boot lm3s6965evb a.elf
        run -0 keel-run a.elf --decode=serial.log
        [[ $output == *'out of memory'*"$(line_of grows)"*"$(line_of records)"*'from main'* ]]
        [[ $output == *'5000000.123456 s after the reset'* && $output != *'did not finish'* ]]
    done
    grep -aq "again, as $(arm-none-eabi-readelf -n a.elf | sed -n 's/.*Build ID: //p')\$" serial.log

    field other.elf -O0 -DOFFSET=2
    run -1 keel-run other.elf --decode=serial.log
    [[ $output == *'build ID'* && $output != *record_waypoint* ]]

    for length in 60 200 330; do
        run -1 keel-run a.elf --decode < <(head -c "$length" serial.log)
        [[ $output == *'cut short'*'out of memory, asking for'* ]]
    done
    [[ $output == *allocate*'from '* ]]
}

@test "a console that keel has adopted carries the report after the reset, ahead of any output" {
    for name in __io_putchar putchar; do
        field a.elf -DADOPTED="$name" -fno-builtin
        boot lm3s6965evb a.elf
        [[ $(<serial.log) == ' !M '*$'\nagain, as '* ]]
        run -0 keel-run a.elf --decode=serial.log
        [[ $output == *"$(line_of records)"* ]]
    done
}

@test "a part reads its input through __io_getchar" {
    echo '#include <stdio.h>
          int __io_getchar(void) { return 42; }
          int main(void) { if (getchar() != 42) __builtin_trap(); }' >a.c
    firmware lm3s6965 a.elf a.c -x c - <<<'void _exit(int status) { for (;;) __asm__("movs r0, #0x18; ldr r1, =0x20026; bkpt 0xab"); }'
    keel-run a.elf --board=lm3s6965evb
}

@test "a hook that does not finish is named in the report" {
    echo 'void keel_on_panic(int code, const char *message) { __builtin_trap(); }
          int main(void) { __builtin_abort(); }' >a.c
    firmware lm3s6965evb a.elf a.c
    run -70 keel-run a.elf
    [[ $output == *abort*'keel_on_panic did not finish'* ]]
}
