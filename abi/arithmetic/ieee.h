/* IEEE 754 on the bits of one format, which single.h or double.h names first. */
#pragma once

#include <stdbool.h>

#include "crt/runtime.h"

#define SIGN     ((bits)1 << (WIDTH - 1))
#define ONE      ((bits)1 << FRACTION_WIDTH)
#define INFINITE (SIGN - ONE)

enum {
    WIDTH = sizeof(bits) * 8,
    EXPONENT_WIDTH = WIDTH - 1 - FRACTION_WIDTH,
    BIAS = (1 << (EXPONENT_WIDTH - 1)) - 1,
};

INLINE bool is_nan(bits value)
{
    return value << 1 > INFINITE << 1;
}

INLINE int exponent_of(bits value)
{
    return (int)(value << 1 >> (FRACTION_WIDTH + 1));
}

/* The significand of a normal number, with its leading 1 at the top. */
INLINE bits significand_of(bits value)
{
    return value << EXPONENT_WIDTH | SIGN;
}
