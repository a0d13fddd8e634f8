/* The functions that a virtual call can reach. */
#pragma once

#include "check/types/debug.h"

enum { ANY_SLOT = -1 };

/* Appends what lies `offset` bytes into each vtable that an object of `class` can have. `class` is
 * NULL if it is not known, and ANY_SLOT takes in the vtables of the object's other bases too. */
void functions_in_slot(struct program *program, Dwarf_Die *class, int32_t offset, functions *found);
