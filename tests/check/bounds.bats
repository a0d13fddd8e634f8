#!/usr/bin/env bats
# Bounds against the depths that programs reach under QEMU.
# shellcheck disable=SC2016,SC2154
load support/common

# usage: holds BOARD FLAG...   Each case's bound covers the depth that it reaches, and little more.
holds() {
    local name reached bound cases=0
    firmware "$1" t.elf "$support/constructs.c" -w "${@:2}"
    keel-run t.elf >seen
    sed -E 's/(.*) .*/task \1 4K/' seen >facts
    echo 'allow in_ram' >>facts
    finds "" --facts=facts
    query 'map { "$_ $e{$_}{depth_without_panic}\n" } grep { /^case_/ } keys %e' --facts=facts >bounds
    while read -r name reached; do
        bound=$(awk -v name="$name" '$1 == name { print $2 }' bounds)
        echo "$* $name: seen $reached, bound $bound"
        ((reached <= bound))
        # These two may reach functions that other cases have, or paths that the run does not take.
        [[ $name == case_cast || $name == case_libgcc ]] || ((bound <= reached + 40))
        cases=$((cases + 1))
    done <seen
    ((cases == 14))
}

@test "every construct is followed, without optimisation" {
    for board in $(select_boards each-library); do holds "$board" -O0; done
}

@test "every construct is followed, optimised for size" {
    for board in $(select_boards each-library mps3-an547); do holds "$board" -Os; done
}

@test "every construct is followed, optimised for speed" {
    for board in $(select_boards microbit mps2-an386 arm7); do holds "$board" -O2; done
}

@test "every construct is followed, with link-time optimisation" {
    for board in $(select_boards lm3s6965evb); do holds "$board" -O2 -flto; done
}

@test "nested interrupts, with their frames, stay within the bound and come near it" {
    for board in $(select_boards microbit lm3s6965evb mps2-an386 versatilepb); do
        read -r _ _ _ outcome seen total _ < <("$support/compare" "$board" -Os "$support/nested.c")
        echo "$board: $outcome, seen $seen, bound $total"
        [[ $outcome == holds ]]
        [[ $board == versatilepb ]] || ((seen > 600 && total < seen + 400))
    done
}

@test "generated programs with casts, tables, virtual calls and interrupts stay within their bounds" {
    "$support/generated" 1 1 10 rows
}
