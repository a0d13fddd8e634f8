/* Finds the calls that led to a place, from the stack and the image's frame tables. Each function
 * returns addresses within the instructions concerned, the innermost first. */
#pragma once

#include "host/image.h"
#include "qemu/host/stub.h"

typedef LIST(uint32_t) backtrace;

/* `known` has a bit for each register that is valid. Without a `stub`, only lr can give a caller.
 */
backtrace unwind(const struct image *image, struct stub *stub, struct registers registers,
                 unsigned known);

/* For a call that has not returned, whose return address was pushed somewhere above `sp`. */
backtrace unwind_from_call(const struct image *image, struct stub *stub, uint32_t return_address,
                           uint32_t sp);
