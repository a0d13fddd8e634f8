/* Conversions between one format and integers. Out of range they give what an FPU does: 0 for a
 * NaN, and else the nearest limit. */
#pragma once

#include "abi/arithmetic/ieee.h"

/* Defines a conversion to `type`, towards 0. `magnitude` is its unsigned twin. */
#define DEFINE_TRUNCATION(name, gnu_name, type, magnitude)                                         \
    REPLACEABLE type name(bits value)                                                              \
    {                                                                                              \
        enum { SIZE = sizeof(type) * 8, IS_SIGNED = (type)-1 < 1 };                                \
        int power = exponent_of(value) - BIAS;                                                     \
        bool negative = value >= SIGN;                                                             \
        if (power < 0 || (negative && !IS_SIGNED)) {                                               \
            return 0;                                                                              \
        }                                                                                          \
        if (power >= SIZE - IS_SIGNED) {                                                           \
            return is_nan(value) ? 0 : (type)(((magnitude)-1 >> IS_SIGNED) + negative);            \
        }                                                                                          \
        magnitude top =                                                                            \
            (magnitude)((uint64_t)significand_of(value) << (64 - WIDTH) >> (64 - SIZE));           \
        magnitude whole = top >> (SIZE - 1 - power);                                               \
        return (type)(negative ? -whole : whole);                                                  \
    }                                                                                              \
    REPLACEABLE type gnu_name(bits value) ALIAS(name);

/* Rounds to nearest, and from a tie to even. */
INLINE bits from_magnitude(uint64_t magnitude)
{
    if (magnitude == 0) {
        return 0;
    }
    int zeros = __builtin_clzll(magnitude);
    magnitude <<= zeros;

    /* The leading bit adds the last 1 to the exponent, and rounding may carry into it. */
    bits result =
        ((bits)(BIAS + 62 - zeros) << FRACTION_WIDTH) + (bits)(magnitude >> (63 - FRACTION_WIDTH));
    uint64_t rest = magnitude << (FRACTION_WIDTH + 1);
    return result + ((rest | (result & 1)) > 1ULL << 63);
}

/* Defines the conversions from 64 bits. */
#define DEFINE_FROM_LONG(signed_name, signed_gnu_name, name, gnu_name)                             \
    REPLACEABLE bits name(uint64_t value)                                                          \
    {                                                                                              \
        return from_magnitude(value);                                                              \
    }                                                                                              \
    REPLACEABLE bits signed_name(int64_t value)                                                    \
    {                                                                                              \
        return (value < 0 ? SIGN : 0) | name(value < 0 ? -(uint64_t)value : (uint64_t)value);      \
    }                                                                                              \
    REPLACEABLE bits gnu_name(uint64_t value) ALIAS(name);                                         \
    REPLACEABLE bits signed_gnu_name(int64_t value) ALIAS(signed_name);
