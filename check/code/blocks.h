/* The work list of a walk: the machines with which paths arrive at instructions. */
#pragma once

#include "check/code/machine.h"

struct block {
    struct instruction *start;
    struct machine machine;
    uint32_t number; /* within the walk, from 1 */
    uint64_t source; /* the one path that has arrived so far, if there is only one */
    struct block *sibling;
    bool pending, is_turn;
    bool revisit; /* it jumps to a merged value, which may gain choices while the machine stands */
};

/* Notes that the path `source`, which is not 0, arrives at `start`. Paths with different stack
 * pointers are kept apart, and so are the first few turns of a loop if `is_turn`. */
void blocks_arrive(struct walk *walk, struct instruction *start, const struct machine *machine,
                   uint64_t source, bool is_turn);

/* The next block to walk, or NULL once nothing changes any more, when all are forgotten. */
struct block *blocks_next(const struct walk *walk);
