#!/usr/bin/env bats
# Compares snprintf, sscanf and the strto functions with the host's on seeded cases, and fuzzes them.
# STDIO_SEED chooses other cases, and STDIO_SCALE multiplies their number.

load ../support/boards

setup() {
    root=$BATS_TEST_DIRNAME/../..
    support=$BATS_TEST_DIRNAME/support
    cd "$BATS_TEST_TMPDIR" || return
}

choose_cases() { defines=(-fno-builtin -DSEED="${STDIO_SEED:-1}" -DCASES=$(($1 * ${STDIO_SCALE:-1}))); }

# usage: expect PROGRAM CASES   Saves what it prints with the host's C library.
expect() {
    choose_cases "$2"
    cc -O1 "${defines[@]}" "$support/$1.c" -o reference
    ./reference >expected
    (($(wc -l <expected) >= 3 * $2))
}

matches() {
    cmp -s expected actual || {
        diff -a -U4 expected actual | head -n 30
        return 1
    }
}

# usage: on_host FLAG...
on_host() {
    local name
    local compile=(cc -O1 -g '-fsanitize=address,undefined' -fno-sanitize-recover=all -U_FORTIFY_SOURCE
        -I"$root" -I"$support" -idirafter "$root/include")
    echo 'void keel_console_write(void) {}' >console.c
    "${compile[@]}" "$@" -c console.c "$root"/libc/{number/*,stdlib/strto{d,l}}.c \
        "$root"/libc/stdio/{snprintf,sscanf,conversion,convert,format,loops,output,float,scan,fast/*}.c -include "$support/renamed.h"
    for name in random_formats random_scans; do
        expect "$name" 100000
        "${compile[@]}" "${defines[@]}" -include "$support/renamed.h" "$support/$name.c" ./*.o -o keel
        ./keel >actual
        matches
    done
    choose_cases 30000
    "${compile[@]}" "${defines[@]}" -DKEEL_SMALL=0 "$support/fuzz.c" ./*.o -o fuzz
    ./fuzz
}

# usage: on_target BOARD PROGRAM [FLAG...]
on_target() {
    firmware "$1" t.elf "${defines[@]}" "${@:3}" "$support/$2.c"
    keel-run t.elf --timeout=600 </dev/null >actual
}

# usage: on_targets OPTIONS BOARD...
on_targets() {
    local board name
    for name in random_formats random_scans; do
        expect "$name" 10000
        for board in $(select_boards "${@:2}"); do
            echo "$name on $board"
            OPTIONS=$1 on_target "$board" "$name" -DDIGEST
            if [[ $(<actual) != "$(tail -n 1 expected)" ]]; then
                OPTIONS=$1 on_target "$board" "$name"
                matches
                return 1
            fi
        done
    done
}

@test "the portable code agrees with the host's and bears fuzzing, under the sanitizers" {
    on_host -DKEEL_SMALL=0
}

@test "so it does without its fast paths, and dividing in hardware" {
    on_host -DKEEL_SMALL=1 -D__ARM_FEATURE_IDIV
}

@test "each library agrees with the host's" {
    on_targets "" each-library
}

@test "each library agrees with the host's under --small" {
    on_targets --small each-library
}
