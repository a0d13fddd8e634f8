/* Cycles from the cores' timing tables, for memory with no wait states. docs/profiling.md gives the
 * method and what it leaves out. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "host/decoder/effort.h"

struct instruction;

struct timing {
    const char *name;
    uint8_t cycles[EFFORTS]; /* 1 where none is given; the _MANY add one for each word */
    uint8_t refill;          /* after a branch that is taken */
    uint8_t entry, exit;     /* of an exception, beyond the instruction that returns */
    bool overlaps_loads;     /* an access that follows a load and needs no result of it takes 1 */
    bool splits_unaligned;   /* and takes a cycle for each further transfer */
};

/* Cores from the Cortex-M3 up all get its table. */
const struct timing *timing_of(const char *core);

/* `loaded` carries the register of a single load, as a mask, to the next instruction. */
unsigned cycles_of(const struct timing *timing, const struct instruction *instruction,
                   unsigned *loaded);
