#!/usr/bin/env bats
# The Thumb-2 engine and the compiled one return the same addresses and the same panics.
# HEAP_ROUNDS lengthens the runs.

load ../support/boards

root=$BATS_TEST_DIRNAME/../..

setup() { cd "$BATS_TEST_TMPDIR" || return; }

# usage: build BOARD NAME ARGUMENT...
build() {
    local port=cortex-m
    [[ $1 != versatilepb* ]] || port=arm7
    firmware "$1" "$2.elf" "$BATS_TEST_DIRNAME/support/trace.c" -fno-builtin -fno-strict-aliasing \
        -I"$root" -I"$root/crt/$port" -DKEEL_SMALL=0 "-DROUNDS=${HEAP_ROUNDS:-600}" \
        -Wl,--wrap=_end,--wrap=__ram_end,--wrap=__keel_panic "${@:3}"
}

@test "every core places blocks alike" {
    HEAP_ROUNDS=${HEAP_ROUNDS:-60}
    build lm3s6965evb thumb2
    keel-run thumb2.elf >expected
    (($(sort -u expected | wc -l) == HEAP_ROUNDS))
    for board in $(select_boards microbit arm7); do
        build "$board" compiled
        keel-run compiled.elf --timeout=100 | diff expected -
    done
}

@test "both engines catch the same misuse, with figures or without, under any lock, masked or not" {
    local file flags
    for file in malloc free take give; do
        arm-none-eabi-gcc -c -Os -mcpu=cortex-m3 -ffunction-sections -DKEEL_SMALL=0 -I"$root" \
            -I"$root/include" -I"$root/crt/cortex-m" "$root/alloc/$file.c"
    done
    build lm3s6965evb compiled {malloc,free,take,give}.o
    arm-none-eabi-nm compiled.elf | grep -q ' __keel_heap_merge$'
    keel-run compiled.elf --timeout=100 -- misuse >expected
    for code in D J C; do
        (($(grep -c "^$code at" expected) > 20))
    done
    for mode in -DPLAIN -DFIGURES -DOWN_LOCK -DMALLOC_LOCK -DMASKED '-DMALLOC_LOCK -DMASKED'; do
        echo "$mode"
        read -ra flags <<<"$mode"
        build lm3s6965evb thumb2 "${flags[@]}"
        keel-run thumb2.elf --timeout=100 -- misuse | diff expected -
    done
}
