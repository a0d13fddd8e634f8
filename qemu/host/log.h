/* Reads what QEMU says on stderr. None of it reaches the user unless QEMU itself fails. */
#pragma once

#include "qemu/host/stub.h"

struct trace;

struct log {
    struct trace *trace; /* or NULL */
    unsigned resets;
    bool locked_up;
    struct registers registers; /* at the lockup */
    bool terminated;            /* by a signal or a debugger, although QEMU then exits with 0 */
    char complaint[256];        /* the first error */

    unsigned pending;
    char buffer[1 << 16];
};

/* Takes in what `file` has ready. Returns true if there may be more to read at once. */
bool log_read(struct log *log, int file);
