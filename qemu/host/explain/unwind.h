/* Finds the calls that led to a place, from the stack and the image's frame tables. Each function
 * returns addresses within the instructions concerned, the innermost first. */
#pragma once

#include "qemu/host/explain/stack.h"

typedef LIST(uint32_t) backtrace;

/* `known` has a bit for each register that is valid. */
backtrace unwind(const struct image *image, const struct stack_view *stack,
                 struct registers registers, unsigned known);

/* For a call that was made with the stack at `sp`. */
backtrace unwind_after_call(const struct image *image, const struct stack_view *stack,
                            uint32_t return_address, uint32_t sp);

/* For a call that has not returned, whose return address was pushed somewhere above `sp`. */
backtrace unwind_from_call(const struct image *image, const struct stack_view *stack,
                           uint32_t return_address, uint32_t sp);
