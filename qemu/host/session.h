/* One life of the machine, from power-on until there is a verdict. */
#pragma once

#include "qemu/host/console.h"
#include "qemu/host/machine.h"
#include "qemu/host/options.h"
#include "qemu/host/patch.h"
#include "qemu/host/profile/profile.h"

enum { FAILED = 1, PANICKED = 70, TIMED_OUT = 124, NOT_RUN = 125 };

/* What stays the same from one session to the next. */
struct run {
    struct options options;
    struct image *image;
    struct board board;
    struct blob arguments;
    struct trap panic_trap, exit_trap, reset_trap;
    bool has_coverage;
    struct trace *trace; /* NULL unless there is to be a profile */
    struct profile profile, baseline;
    struct tests tests;
    struct console console;
};

/* Returns the status, having explained on stderr any that is not the program's own. */
int session_run(struct run *run);
