/* Conversions to 64-bit integers, towards 0. libgcc's go by way of double arithmetic.
 * Out of range they give 0 for a NaN, and else the nearest limit. */
#include <stdbool.h>

#include "crt/runtime.h"

#define TOP (1ULL << 63)

/* `bits` has the float or the double at its top. */
INLINE uint64_t truncated(uint64_t bits, int exponent_width, bool is_signed)
{
    int bias = (1 << (exponent_width - 1)) - 1;
    int power = (int)((uint32_t)(bits >> 32) << 1 >> (32 - exponent_width)) - bias;
    uint64_t significand = bits << exponent_width | TOP;
    bool negative = bits >= TOP;
    if (power < 0 || (negative && !is_signed) || (power > bias && significand != TOP)) {
        return 0;
    }
    if (power >= 64 - is_signed) {
        return (UINT64_MAX >> is_signed) + negative;
    }
    uint64_t whole = significand >> (63 - power);
    return negative ? -whole : whole;
}

REPLACEABLE uint64_t __aeabi_f2lz(uint32_t value)
{
    return truncated((uint64_t)value << 32, 8, true);
}

REPLACEABLE uint64_t __aeabi_f2ulz(uint32_t value)
{
    return truncated((uint64_t)value << 32, 8, false);
}

REPLACEABLE uint64_t __aeabi_d2lz(uint64_t value)
{
    return truncated(value, 11, true);
}

REPLACEABLE uint64_t __aeabi_d2ulz(uint64_t value)
{
    return truncated(value, 11, false);
}

REPLACEABLE uint64_t __fixsfdi(uint32_t value) ALIAS(__aeabi_f2lz);
REPLACEABLE uint64_t __fixunssfdi(uint32_t value) ALIAS(__aeabi_f2ulz);
REPLACEABLE uint64_t __fixdfdi(uint64_t value) ALIAS(__aeabi_d2lz);
REPLACEABLE uint64_t __fixunsdfdi(uint64_t value) ALIAS(__aeabi_d2ulz);
