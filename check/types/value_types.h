/* The types of the walk's values. DWARF does not give the type of a call, so it is worked out from
 * the variables, members and results that the target came through. */
#pragma once

#include "check/types/layout.h"

/* Each appends every type that the value may have, or nothing if any of them is unknown. */
bool types_of_value(struct program *program, struct value value, types *found);

/* The same for a load, but by the place that it reads, if that is known, and not by the variable
 * that takes the result. */
bool types_of_source(struct program *program, struct value load, types *found);

/* Whether `source`, a load or a parameter plus an offset, is declared to lead to a pointer. It is
 * not if it is a `void *` or a number, or if its type ends before the offset. */
bool is_declared_way(struct program *program, struct value source);

/* The pointer in a variable that is in `reg` before the instruction `at`. */
bool types_in_register(struct program *program, uint32_t at, uint8_t reg, types *found);
