/* The functions that a value can be, where data flow alone shows them all. */
#pragma once

#include "check/image/program.h"

enum certainty {
    EXACT,
    INEXACT, /* it may be others too: some of it comes from memory that pointers can change */
    FOREIGN, /* it may lead, or be read from, outside the image */
};

/* Appends the functions found, whatever the certainty. */
enum certainty functions_by_flow(const struct program *program, struct value value,
                                 functions *found);
