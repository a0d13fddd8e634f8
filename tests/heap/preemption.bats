#!/usr/bin/env bats
# An interrupt that allocates lands on every instruction boundary of malloc, free and realloc.

load ../support/boards
load support/plain

# usage: sweep ARGUMENT...   The shift makes an instruction outlast a tick of the board's timer.
sweep() {
    local board shift
    for board in $(select_boards each-library); do
        echo "$board"
        case $board in
        lm3s6965evb) shift=7 ;;
        microbit) shift=6 ;;
        *) shift=10 ;;
        esac
        firmware "$board" "$BATS_TEST_TMPDIR/t.elf" "$BATS_TEST_DIRNAME/support/preemption.c" "$@"
        keel-run "$BATS_TEST_TMPDIR/t.elf" --icount=$shift --timeout=60
    done
}

@test "preemption harms nothing" { sweep -fno-builtin "$(plain_heap)"; }

@test "preemption harms nothing, nor the figures" { sweep -fno-builtin -DFIGURES; }

@test "preemption harms nothing under --small" { OPTIONS=--small sweep -fno-builtin -DFIGURES; }

@test "the sweep notices a lock that does nothing" {
    cat >"$BATS_TEST_TMPDIR/no_lock.c" <<'END'
#include <keel/heap.h>
uint32_t keel_heap_lock(void) { return 0; }
void keel_heap_unlock(uint32_t state) {}
END
    firmware lm3s6965evb "$BATS_TEST_TMPDIR/t.elf" "$BATS_TEST_DIRNAME/support/preemption.c" \
        "$BATS_TEST_TMPDIR/no_lock.c" -fno-builtin -DFIGURES
    run keel-run "$BATS_TEST_TMPDIR/t.elf" --icount=7 --timeout=60
    ((status != 0 && status != 124 && status != 125))
}
