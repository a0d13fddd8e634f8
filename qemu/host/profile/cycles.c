#include "qemu/host/profile/cycles.h"

#include "host/util.h"

/* Where the time depends on the operands, each table has the middle of the range. */
static const struct timing cortex_m3 = {"Cortex-M3",
                                        {[LOAD] = 2,
                                         [INDEXED_STORE] = 2,
                                         [MULTIPLY_ADD] = 2,
                                         [LONG_MULTIPLY] = 4,
                                         [LONG_MULTIPLY_ADD] = 5,
                                         [DIVIDE] = 7,
                                         [FLOAT_DIVIDE] = 14,
                                         [TABLE_BRANCH] = 2,
                                         [STATUS_MOVE] = 2},
                                        .refill = 2,
                                        .entry = 12,
                                        .exit = 12,
                                        .overlaps_loads = true};

static const struct timing cortex_m0 = {"Cortex-M0",
                                        {[LOAD] = 2,
                                         [STORE] = 2,
                                         [INDEXED_STORE] = 2,
                                         [STATUS_MOVE] = 4,
                                         [BARRIER] = 4,
                                         [SLEEP] = 2,
                                         [CALL] = 2},
                                        .refill = 2,
                                        .entry = 16,
                                        .exit = 16};

static const struct timing arm7tdmi = {"ARM7TDMI",
                                       {[SHIFT_BY_REGISTER] = 2,
                                        [LOAD] = 3,
                                        [STORE] = 2,
                                        [INDEXED_STORE] = 2,
                                        [LOAD_MANY] = 2,
                                        [MULTIPLY] = 3,
                                        [MULTIPLY_ADD] = 4,
                                        [LONG_MULTIPLY] = 4,
                                        [LONG_MULTIPLY_ADD] = 5,
                                        [SWAP] = 4,
                                        [CALL] = 2},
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
                   const struct instruction *before)
{
    if (timing->overlaps_loads && instruction->address_from && before->loaded &&
        !(instruction->address_from & before->loaded)) {
        return 1;
    }
    return (timing->cycles[instruction->operation] ?: 1U) + instruction->words;
}
