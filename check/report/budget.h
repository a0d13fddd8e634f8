/* Who uses the flash and the RAM. */
#pragma once

#include "check/stacks/stacks.h"

struct budget_row {
    const char *key, *label;
    uint64_t flash, ram;
    bool has_flash, has_ram;
};
typedef LIST(struct budget_row) budget;

/* The rows before "total" add up to it. An image that keel did not link has fewer rows. */
budget make_budget(const struct program *program, stacks all);
