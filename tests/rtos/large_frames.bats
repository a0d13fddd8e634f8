#!/usr/bin/env bats
# The library's large frames, and its callers' buffers, can step over a task's stack guard.
load ../support/boards

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cat >main.c <<'END'
#include <alloca.h>
#include <stdio.h>
#include <stdlib.h>

#include "rtos/support/kernel.h"

static char text[40] = "48.1173";
static volatile double number = 48.1173;

static void call(void)
{
    char here;
    volatile char *used = alloca((size_t)(&here - (char *)running->stack - (ROOM)));
    __asm__ volatile("" ::"r"(used) : "memory");
    CALL;
    _Exit(0);
}

KEEL_TEST(the_call_is_stopped)
{
    new_task("spare", 0, call); /* never runs, and takes the damage */
    spawn("caller", TEST_PRIORITY + 1, call);
}
END
}

# usage: overflows BOARD ROOM CALL
# The task makes the call with ROOM bytes of its stack left, and never switches afterwards.
overflows() {
    firmware "$1" main.elf main.c -fno-builtin -DROOM="$2" -DCALL="$3"
    run keel-run main.elf
    [[ $output == *'stack overflow'*'in task "caller"'* ]]
}

@test "reading a float in a task with too little stack panics" {
    for board in microbit lm3s6965evb versatilepb-thumb; do
        overflows $board 300 'number = strtod(text, NULL)'
    done
    overflows microbit 700 'number = strtod("1.00000000000000011102230246251565404236316680908203125", NULL)'
}

@test "printing a float in a task with too little stack panics" {
    overflows microbit 340 'snprintf(text, 40, "%f", number)'
}

@test "printing or scanning below the end of a task's stack panics" {
    overflows lm3s6965evb -400 'snprintf(text, 40, "%d", 1)'
    overflows lm3s6965evb -400 'sscanf(text, "%*d")'
}
