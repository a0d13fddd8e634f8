/* The analysis, in the order in which its stages run. docs/keel-check.md gives the method. */
#pragma once

#include "check/image/program.h"

void outline_functions(struct program *program);

/* Follows every path through each function, to find its frame, its calls and their operands. */
void walk_functions(struct program *program);

/* Finds the functions, vtables and variables whose addresses pointers may hold. */
void find_escapes(struct program *program);

/* Gives each indirect call a callee, or its caller an obstacle. */
void resolve_targets(struct program *program);
