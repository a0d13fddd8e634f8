/* What the workloads share.
 *
 * A function that is named for a row of docs/performance.tsv is measured on every call:
 *   call_ROW    the mean of what it calls; its own instructions do not count
 *   worst_ROW   the most that it spends in calls; it must have no branches of its own
 *   whole_ROW   the mean, with its own instructions
 * Several functions make one row if their names differ only after a double underscore.
 * A workload checks its results, and main returns 0 only if they were right. */
#pragma once

#include <stdint.h>

#ifndef SEED
#define SEED 1
#endif

#define MEASURED __attribute__((noipa)) static

static uint32_t random_state;

static inline void restart_random(void)
{
    random_state = 0x9e3779b9u * SEED + 1;
}

static inline uint32_t random_in(uint32_t low, uint32_t high)
{
    random_state ^= random_state << 13;
    random_state ^= random_state >> 17;
    random_state ^= random_state << 5;
    return low + (((random_state >> 16) * (high - low + 1)) >> 16);
}
