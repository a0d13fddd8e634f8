#!/usr/bin/env bats
# The bounds in docs/heap.md. Modelled cycles repeat exactly, so these do not depend on the host.

load ../support/boards
load support/plain

setup() { cd "$BATS_TEST_TMPDIR" || return; }

build() {
    OPTIONS="${OPTIONS:-} --float-abi=soft" \
        firmware mps2-an386 t.elf "$BATS_TEST_DIRNAME/support/$1" -fno-builtin "${@:2}"
}

# usage: within FUNCTION WORST [MEAN]   Holds the last run's calls to so many cycles.
within() {
    local mean worst
    read -r mean worst < <(awk -v name="$1" '$8 == name { print int($4 / $2), $6 }' profile)
    echo "$1: mean $mean, worst $worst"
    ((mean && worst <= $2 && mean <= ${3:-$2}))
}

profile() { keel-run t.elf --save-profile=profile -- "$@" 2>/dev/null; }

# usage: bound BUILD COLUMN   A figure from the manual's table.
bound() {
    awk -F ' *[|] *' -v build="$1" -v column="$2" '$2 == build { print $(column + 2) + 0 }' \
        "$BATS_TEST_DIRNAME/../../docs/heap.md"
}

# usage: longest_paths BUILD FLAG...
longest_paths() {
    build dearest.c "${@:2}"
    profile
    within malloc "$(bound "$1" 1)"
    within free "$(bound "$1" 2)"
    profile refusals
    within malloc "$(bound "$1" 3)"
}

@test "the longest paths keep to the manual's bounds" { longest_paths Default "$(plain_heap)"; }

@test "so they do with figures" { longest_paths 'With figures'; }

@test "so they do for a caller that has masked interrupts" {
    longest_paths 'With interrupts masked' -DMASKED
}

@test "so they do under --small" { OPTIONS=--small longest_paths "\`--small\`"; }

@test "cost is flat from a heap of 16 KiB to one of 4 MiB" {
    build churn.c
    for size in 16 256 4096; do
        profile $size
        within malloc "$(bound Default 3)" 120
        within free "$(bound Default 2)" 100
    done
}
