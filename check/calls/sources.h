/* Where a value was made, across functions. */
#pragma once

#include "check/image/program.h"

/* The most that is done to a value on its way, in order. */
enum change {
    UNCHANGED,
    SCRAMBLED, /* by bits, so an address that comes out must have gone in whole */
    SHIFTED,   /* by a sum, which can make an address that the image does not hold */
};

/* Appends the constants and the loads that `value` may come from, following arguments to the known
 * callers and results to the callees. A parameter of a function with unknown callers is a source
 * too. With `through_arithmetic`, so are the sources of the operands that it was computed from. */
enum change find_sources(struct value value, bool through_arithmetic, values *found);

/* To memcpy and memmove. */
calls calls_that_copy(const struct program *program);

/* The function whose address a source is, if plain pointers may hold that; or NULL. */
struct function *function_of(const struct program *program, struct value source);
