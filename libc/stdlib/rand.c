/* rand and random, which give newlib's numbers but keep their state out of the heap. */
#define _DEFAULT_SOURCE
#include <stdlib.h>

#include "crt/runtime.h"

/* One less than the state, which starts at 1. Interrupts are masked around each change, or a task
 * that was preempted in one would make the others' numbers come again. */
static uint64_t stored;

REPLACEABLE void srand(unsigned seed)
{
    uint32_t mask = port_mask();
    stored = seed - UINT64_C(1);
    port_restore(mask);
}
REPLACEABLE void srandom(unsigned seed) ALIAS(srand);

REPLACEABLE int rand(void)
{
    uint32_t mask = port_mask();
    uint64_t state = (stored = (stored + 1) * 6364136223846793005U) + 1;
    port_restore(mask);
    return (int)(state >> 32 & RAND_MAX);
}

REPLACEABLE long random(void)
{
    return rand();
}
