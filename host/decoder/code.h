/* Questions about an image's code that a few instructions answer. An odd address is in Thumb code.
 */
#pragma once

#include "host/image.h"

/* Whether the function at `address` never returns, and on its way touches no memory but to save
 * registers and read literals: it only spins, sleeps, masks interrupts or stops at a breakpoint.
 * Its jumps and calls are followed, and the counters of --coverage are ignored. */
bool only_spins(const struct image *image, uint32_t address);

/* Whether it does no more than that, but may return. */
bool only_returns(const struct image *image, uint32_t address);

/* Whether the instruction before `address` is a call, so that lr could hold the address. */
bool follows_call(const struct image *image, uint32_t address);
