/* Limits on recursion, beyond those that facts give to single functions. */
#pragma once

#include "check/image/program.h"

/* Bounds the recursion in std::map and in sorting, unless a fact has. */
void limit_library_recursion(struct program *program);

/* Limits how many objects of the class `name`, or of those derived from it, can be at work inside
 * one another. Returns false if the image has no such class. */
bool limit_nesting(struct program *program, const char *name, uint32_t most);

/* The class by which limit_nesting would bound the cycle, or NULL. */
const char *nesting_class(calls cycle);

/* Limits the nesting of std::shared_ptr, if the types show how far one can own another. */
void limit_shared_ownership(struct program *program);
