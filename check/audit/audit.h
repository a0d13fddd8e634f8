/* Faults of the link that have nothing to do with the stack. */
#pragma once

#include "check/facts/facts.h"

/* `inputs` are the link's objects and libraries, if the user gave them. Dies at a bad one. */
void audit(struct program *program, strings inputs, facts all, struct verdict *verdict);
