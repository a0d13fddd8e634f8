#!/usr/bin/env bats
# How keel's math functions meet newlib's, the program's own, and the float ABIs.

bats_require_minimum_version 1.5.0
load ../support/boards

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cat >sine.c <<'END'
#include <math.h>
volatile float angle = 0.5f;
int main(void) { return (int)(100 * sinf(angle)); }
END
}

@test "all of newlib's libm links beside keel's functions, and keel's are the ones in the image" {
    for board in $(select_boards microbit mps2-an386); do
        read -ra flags <<<"$(keel-config "$board" --cflags)"
        libm=$(arm-none-eabi-gcc "${flags[@]}" -print-file-name=libm.a)
        arm-none-eabi-nm -gP --defined-only "$libm" | awk '$2 == "T" { print "-u" $1 }' >all.rsp
        OPTIONS=--set=flash=1M@0 firmware "$board" all.elf sine.c -lm -lc_nano @all.rsp -Wl,-Map=all.map
        run -1 grep -E 'libm\.a\(.*-(sf_(sin|cos|tan|atan|floor)|wf_(pow|exp|log|atan2|sqrt)|[we]_sqrt)\.o' all.map
        grep -q 'libm\.a(.*sf_tanh\.o' all.map
    done
}

@test "a program's own function takes the place of keel's" {
    echo 'float sinf(float x) { return x / 4; } float cosf(float); float keep(float x) { return cosf(x); }' >own.c
    for board in $(select_boards lm3s6965evb mps2-an386); do
        firmware "$board" own.elf sine.c own.c -fno-builtin -ukeep
        run -12 keel-run own.elf
    done
}

@test "an exported runtime serves its own float ABI and refuses another, with GNU ld and lld" {
    [[ $(select_boards mps2-an386) ]] || skip "not for these boards"
    for abi in soft softfp hard; do
        keel-config mps2-an386 --float-abi=$abi --export=$abi
        arm-none-eabi-gcc -Os @$abi/cflags.rsp -c sine.c -o $abi.o
        arm-none-eabi-gcc @$abi/cflags.rsp $abi.o @$abi/libs.rsp -o sine.elf
        run -47 keel-run sine.elf
    done
    for pair in hard:softfp soft:hard; do
        abi=${pair#*:}
        run -1 arm-none-eabi-gcc "@$abi/cflags.rsp" "${pair%:*}.o" "@$abi/libs.rsp" -o mixed.elf
        [[ $output == *'VFP register arguments'* ]]
        read -ra flags <<<"$(keel-config mps2-an386 "--float-abi=$abi" --compiler=clang --cflags --libs)"
        run -1 clang-19 "${pair%:*}.o" "${flags[@]}" -o mixed.elf
        [[ $output == *'disagree about the float ABI'* ]]
    done
}

@test "keel-check bounds the stack of a program that calls every function" {
    for board in $(select_boards each-library mps2-an386); do
        firmware "$board" digest.elf "$BATS_TEST_DIRNAME/support/digest.c" -fno-builtin
        keel-check digest.elf >report
    done
}
