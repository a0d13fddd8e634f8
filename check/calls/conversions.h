/* Which functions a pointer of each type can hold. A cast leaves no trace in the code, so casts are
 * found by comparing the type of each place that is written with the types of the places that the
 * value came from. */
#pragma once

#include "check/types/signature.h"

/* Before the others. It also fills in each function's `places`. */
void find_conversions(struct program *program);

/* Those of that type whose address is taken, and those that casts lead there. */
functions functions_kept_as(const struct signature *type);

/* Those that reach a place with no known function type, from which they may go anywhere. */
functions lost_functions(void);

/* Whether a pointer of that type is given values of which nothing is known. */
bool takes_unknown_values(const struct signature *type);

/* Whether one is given the result of a sum, which may be any address. */
bool takes_sums(const struct signature *type);

/* Whether the function pointer that a source reads may be declared otherwise, for all that the
 * image shows, because the way to it leads through a `void *` or the like. */
bool is_read_blindly(struct value source);

/* Appends the types of the places that these sources read. */
typedef LIST(struct signature) signatures;
void add_source_types(values sources, signatures *found);
