#!/usr/bin/env bats
# After long use the largest block is close to what picolibc's first fit leaves. HEAP_SEEDS adds runs.

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    # shellcheck source=bench/runtimes.bash
    . "$BATS_TEST_DIRNAME/../../bench/runtimes.bash"
    choose_core m3
}

# usage: age RUNTIME LOAD SEED   Prints the largest block before and after.
age() {
    build "$1" t.elf "$BATS_TEST_DIRNAME/support/aged.c" -fno-builtin "-DLOAD=$2" "-DSEED=$3"
    keel-run t.elf --timeout=20
}

@test "each long-lived workload keeps 85% of picolibc's largest block" {
    least=100
    for load in messages packets phases bursts containers lines; do
        for seed in ${HEAP_SEEDS:-1}; do
            read -r our_start ours < <(age keel $load "$seed")
            read -r their_start theirs < <(age picolibc $load "$seed")
            share=$((100 * (ours + their_start - our_start) / theirs))
            echo "$load $seed: $ours of $our_start, against $theirs of $their_start: $share%"
            least=$((share < least ? share : least))
        done
    done
    ((least >= 85))
}

@test "the profile's peak heap stays near what churn keeps live" {
    cat >main.c <<'END'
#include <stdlib.h>
void *volatile queue[4];
int main(void)
{
    for (int i = 0; i < 3000; i++) {
        free(queue[i % 4]);
        queue[i % 4] = malloc(8 + i * 37 % 120);
    }
}
END
    build keel t.elf main.c
    keel-run t.elf --save-profile=profile
    peak=$(awk '$1 == "heap" { print $2 }' profile)
    ((peak > 300 && peak < 2048))
}
