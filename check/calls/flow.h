/* The functions that a value can be, where data flow alone shows them all. */
#pragma once

#include "check/image/program.h"

enum certainty {
    EXACT,
    INEXACT, /* it may be others too: some of it comes from memory that pointers can change */
    FOREIGN, /* it may lead, or be read from, outside the image */
};

/* Appends the functions found, whatever the certainty. */
enum certainty functions_by_flow(struct program *program, struct value value, functions *found);

/* One way to a function: the call to it first, then the call to that caller, and so on. */
struct route {
    const struct call *calls[4];
    size_t count;
    const struct function *start; /* the outermost caller */
    bool stays;                   /* the callers of `start` are not to be asked */
};

struct numbers {
    LIST(uint32_t) all; /* without 0 */
    bool is_exact;
    bool is_column;       /* they are in the order of a table's rows */
    bool is_from_callers; /* they depend on what `start` is given */
};

/* The numbers that a value can be when its function is reached by `route`. */
struct numbers numbers_by_flow(struct program *program, struct value value,
                               const struct route *route);
