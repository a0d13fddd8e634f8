/* Where the DWARF says that a function's variables are. */
#pragma once

#include "check/types/debug.h"

/* In place of a register: SP on entry, and nowhere, for the scope of each `this`. */
enum { FRAME_BASE = NO_REGISTER, NOWHERE };

/* While the PC is in [start, end), the variable is reg + offset, or is in memory there. */
struct variable {
    uint32_t start, end, offset;
    uint8_t reg;
    bool in_memory;
    Dwarf_Die type;
};
typedef LIST(struct variable) variables;

/* Those of the function around `address` that could hold a pointer, inlined functions' too. */
const variables *variables_around(struct program *program, uint32_t address);
