/* Fills a main heap of argv[1] KiB, then churns it at the brink of exhaustion, so that a profile
 * sees the dearest paths. The number of blocks and holes grows with the heap. */
#include <keel/bump.h>
#include <stdlib.h>

#include "support/machine.h"

#ifndef STEPS
#define STEPS 3000
#endif

static uint32_t state = 1;

static uint32_t below(uint32_t limit)
{
    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);
    uint32_t size = 1024 * strtoul(argv[1], NULL, 10), slots = size / 512;
    void **blocks = keel_bump_alloc(slots * sizeof *blocks);
    size_t left = keel_bump_left();
    REQUIRE(slots && blocks && keel_bump_alloc(left > size ? left - size : 0));
    for (uint32_t i = 0; i < slots; i++) {
        blocks[i] = malloc(below(16 << below(8)));
    }
    for (uint32_t step = 0; step < STEPS; step++) {
        uint32_t at = below(slots), run = below(64) ? 1 + below(3) : below(slots / 64 + 8);
        for (uint32_t i = at; i < at + run && i < slots; i++) {
            free(blocks[i]);
            blocks[i] = NULL;
        }
        for (uint32_t i = at; i < at + run && i < slots && i < at + 3; i++) {
            blocks[i] = malloc(below(16 << below(below(4) ? 8 : 14)));
        }
    }
}
