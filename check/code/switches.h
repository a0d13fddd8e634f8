/* Where a jump through a table can lead. */
#pragma once

#include "check/image/program.h"

typedef LIST(uint32_t) addresses;

/* Each appends targets within the function that holds `jump`, and returns false if `jump` is not of
 * its kind. A table ends at the latest where its entries stop leading to such code.
 */

/* TBB, TBH, and the calls to libgcc's Thumb-1 helpers, whose table follows them. */
bool inline_table_targets(const struct program *program, const struct instruction *jump,
                          addresses *targets);

/* A write of `target` to the PC. */
bool table_targets(const struct program *program, const struct instruction *jump,
                   struct value target, addresses *targets);

/* The last resort: every place in the function whose address stands anywhere in the image. */
bool label_targets(const struct program *program, const struct instruction *jump,
                   addresses *targets);
