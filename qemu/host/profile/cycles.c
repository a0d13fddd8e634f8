#include "qemu/host/profile/cycles.h"

#include "host/decoder/instruction.h"
#include "host/util.h"

/* Where the time depends on the operands, each table has the middle of the range. */
static const struct timing cortex_m3 = {"Cortex-M3",
                                        {[EFFORT_LOAD] = 2,
                                         [EFFORT_INDEXED_STORE] = 2,
                                         [EFFORT_MULTIPLY_ADD] = 2,
                                         [EFFORT_LONG_MULTIPLY] = 4,
                                         [EFFORT_LONG_MULTIPLY_ADD] = 5,
                                         [EFFORT_DIVIDE] = 7,
                                         [EFFORT_FLOAT_DIVIDE] = 14,
                                         [EFFORT_TABLE_BRANCH] = 2,
                                         [EFFORT_STATUS_MOVE] = 2},
                                        .refill = 2,
                                        .entry = 12,
                                        .exit = 12,
                                        .overlaps_loads = true,
                                        .splits_unaligned = true};

static const struct timing cortex_m0 = {"Cortex-M0",
                                        {[EFFORT_LOAD] = 2,
                                         [EFFORT_STORE] = 2,
                                         [EFFORT_INDEXED_STORE] = 2,
                                         [EFFORT_STATUS_MOVE] = 4,
                                         [EFFORT_BARRIER] = 4,
                                         [EFFORT_SLEEP] = 2,
                                         [EFFORT_WIDE_CALL] = 2},
                                        .refill = 2,
                                        .entry = 16,
                                        .exit = 16};

static const struct timing arm7tdmi = {"ARM7TDMI",
                                       {[EFFORT_SHIFT_BY_REGISTER] = 2,
                                        [EFFORT_LOAD] = 3,
                                        [EFFORT_STORE] = 2,
                                        [EFFORT_INDEXED_STORE] = 2,
                                        [EFFORT_LOAD_MANY] = 2,
                                        [EFFORT_MULTIPLY] = 3,
                                        [EFFORT_MULTIPLY_ADD] = 4,
                                        [EFFORT_LONG_MULTIPLY] = 4,
                                        [EFFORT_LONG_MULTIPLY_ADD] = 5,
                                        [EFFORT_SWAP] = 4,
                                        [EFFORT_WIDE_CALL] = 2},
                                       .refill = 2,
                                       .entry = 3,
                                       .exit = 2};

const struct timing *timing_of(const char *core)
{
    if (starts_with(core, "arm7")) {
        return &arm7tdmi;
    }
    return starts_with(core, "cortex-m0") ? &cortex_m0 : &cortex_m3;
}

unsigned cycles_of(const struct timing *timing, const struct instruction *instruction,
                   unsigned *loaded)
{
    uint8_t effort = instruction->effort;
    bool moves_one = effort >= EFFORT_LOAD && effort <= EFFORT_INDEXED_STORE;
    bool moves_many = effort == EFFORT_LOAD_MANY || effort == EFFORT_STORE_MANY;
    bool overlaps = timing->overlaps_loads && moves_one && *loaded &&
                    !(*loaded & (bit(instruction->first) | bit(instruction->second)));
    *loaded = effort == EFFORT_LOAD ? bit(instruction->list & 15) : 0;
    return overlaps ? 1
                    : (timing->cycles[effort] ?: 1U) + (moves_many ? instruction->bytes / 4U : 0);
}
