#define _DEFAULT_SOURCE
#include <stdlib.h>

#include "crt/runtime.h"
#include "rand48.h"

static double next_fraction(unsigned short *state)
{
    return (double)(int64_t)__keel_next48(state) * 0x1p-48;
}

REPLACEABLE double erand48(unsigned short state[3])
{
    return next_fraction(state);
}

REPLACEABLE double drand48(void)
{
    return next_fraction(NULL);
}
