#!/usr/bin/env bats
# libc/math against the host's double functions, and each core against the host's build of it.

load ../support/boards

root=$BATS_TEST_DIRNAME/../..
support=$BATS_TEST_DIRNAME/support

setup() { cd "$BATS_FILE_TMPDIR" || return; }

# usage: same_as_host FORM BOARD [OPTION...]
same_as_host() {
    [[ $(select_boards "$2") ]] || return 0
    [[ -e $1.txt ]] || { "$support/host/build" "$1" digest "$support/digest.c" && ./digest >"$1.txt"; }
    echo "$*"
    OPTIONS="${*:3}" firmware "$2" digest.elf "$support/digest.c" -fno-builtin
    keel-run digest.elf --timeout=120 | diff "$1.txt" -
}

@test "every function is within its bound on seeded operands, and sets errno where newlib does" {
    for form in long short fpu; do
        "$support/host/build" $form judge "$support/host/judge.c" -fsanitize=undefined -fno-sanitize-recover=all
        ./judge sample 150000 "${MATH_SEED:-1}"
        ./judge sweep 16381
    done
}

@test "each core without an FPU gives the host's results, bit for bit" {
    same_as_host long lm3s6965evb
    same_as_host long versatilepb
    same_as_host short microbit
    same_as_host short microbit --small
    same_as_host short versatilepb-thumb
}

@test "each FPU gives the host's results in each float ABI, bit for bit" {
    for board in mps2-an386 mps2-an505 mps2-an500; do
        same_as_host fpu $board --float-abi=hard
        same_as_host fpu $board --float-abi=softfp
    done
    same_as_host fpu mps2-an386 --small
    same_as_host long mps2-an386 --float-abi=soft
}

@test "floor, ceil and fmod give what the host's library does" {
    cc -O1 -fno-builtin "$support/doubles.c" -lm -o doubles
    for board in $(select_boards each-library mps2-an386 mps2-an500); do
        firmware "$board" doubles.elf "$support/doubles.c" -fno-builtin
        [ "$(keel-run doubles.elf --timeout=120)" = "$(./doubles)" ]
    done
}

@test "the constants and tables are what their script writes" {
    "$root/libc/math/generate.py" .
    for file in constants.h tables.c; do
        clang-format --assume-filename="$root/libc/math/$file" <$file | diff "$root/libc/math/$file" -
    done
}
