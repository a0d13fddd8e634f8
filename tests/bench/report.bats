#!/usr/bin/env bats
# The benchmark gives rows, and the page says what the table of figures holds.

bats_require_minimum_version 1.5.0
bench=$BATS_TEST_DIRNAME/../../bench

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cp "$bench/../docs/performance.tsv" .
    export DOCS=$PWD
}

# usage: write ROW...   Each is what bench/measure prints, with spaces for tabs.
write() { "$bench/report/write" <(printf '%s\n' "$@" | tr ' ' '\t'); }

@test "a part prints a row for each measured function, and an unknown one is refused" {
    run -0 "$bench/measure" atomics m0 keel
    [[ ${#lines[@]} == 3 && $output =~ atomics.add64.cycles.m0.keel.[1-9][0-9][.]0 ]]
    run -2 "$bench/measure" atomics m5
    [[ $output == *'atomics: m3 m0 arm7'* ]]
}

@test "the committed page and chart are those that the figures give" {
    "$bench/report/write"
    cmp {.,"$bench/../docs"}/performance.tsv
    cmp {.,"$bench/../docs"}/performance.svg
    diff -I 'CPU time' -I 'figures are from' -I 'from seed' {.,"$bench/../docs"}/performance.md
}

@test "a part that is measured again replaces its own rows, and no others" {
    write 'keep again cycles m0 '{'keel 40','newlib 100','picolibc 60'}
    [[ $(grep '^keep.*m0' performance.tsv | cut -f 2,5,6) == $'again\t1.50\t40' ]]
    diff <(grep -v '^keep.*m0' performance.tsv) <(grep -v '^keep.*m0' "$bench/../docs/performance.tsv")
}

@test "a larger block is a gain" {
    write 'aged lines largest m3 '{'keel 300','newlib-nano 50','newlib 100','picolibc 200'}
    [[ $(grep '^aged.*m3' performance.tsv | cut -f 5) == 1.50 ]]
}

@test "a loss that the page does not expect is still listed" {
    write 'atomics again cycles m0 '{'keel 100','newlib 25'}
    grep 'Other rows of .atomics. | 0.25' performance.md
}

@test "a page that lacks a figure is not written" {
    run -1 write 'lua renamed cycles m3 keel 1'
    [[ $output == *'nothing measured lua.lua.cycles on m3'* && ! -e performance.md ]]
}
