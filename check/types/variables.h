/* Where the DWARF says that a function's variables are. */
#pragma once

#include "check/types/debug.h"

/* In place of a register: SP on entry. */
enum { FRAME_BASE = NO_REGISTER };

/* While the PC is in [start, end), the variable is reg + offset, or is in memory there. */
struct variable {
    uint32_t start, end, offset;
    uint8_t reg;
    bool in_memory;
    bool is_copy; /* the memory holds its value for now, and may be declared as something else */
    Dwarf_Die type;
};
typedef LIST(struct variable) variables;

/* Those of the function around `address`, inlined functions' too, but for numbers that move. */
const variables *variables_around(struct program *program, uint32_t address);

/* Whether a pointer or a number has that place in the frame to itself, at the instruction `at`. */
bool has_scalar_at(struct program *program, uint32_t at, uint32_t offset);

/* What the parameter whose name has that `ending` is given in `copy`, which is `function` itself or
 * is inlined in it: a constant, a register on entry, or else nothing known. */
struct value parameter_value(const struct function *function, Dwarf_Die *copy, const char *ending);
