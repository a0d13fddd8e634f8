/* Conversions from 64-bit integers. libgcc's for this core go by way of double arithmetic. */
#include "crt/runtime.h"

/* Returns the bits of the nearest float or double, and from a tie those of the even one. */
INLINE uint64_t from_magnitude(uint64_t magnitude, int fraction_width, int bias)
{
    if (magnitude == 0) {
        return 0;
    }
    int zeros = __builtin_clzll(magnitude);
    magnitude <<= zeros;

    /* The leading bit adds the last 1 to the exponent, and rounding may carry into it. */
    uint64_t result =
        ((uint64_t)(bias + 62 - zeros) << fraction_width) + (magnitude >> (63 - fraction_width));
    uint64_t rest = magnitude << (fraction_width + 1);
    return result + ((rest | (result & 1)) > 1ULL << 63);
}

INLINE uint64_t magnitude_of(int64_t value)
{
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

REPLACEABLE uint32_t __aeabi_ul2f(uint64_t value)
{
    return (uint32_t)from_magnitude(value, 23, 127);
}

REPLACEABLE uint64_t __aeabi_ul2d(uint64_t value)
{
    return from_magnitude(value, 52, 1023);
}

REPLACEABLE uint32_t __aeabi_l2f(int64_t value)
{
    return (uint32_t)(value < 0) << 31 | __aeabi_ul2f(magnitude_of(value));
}

REPLACEABLE uint64_t __aeabi_l2d(int64_t value)
{
    return (uint64_t)(value < 0) << 63 | __aeabi_ul2d(magnitude_of(value));
}

REPLACEABLE uint32_t __floatundisf(uint64_t value) ALIAS(__aeabi_ul2f);
REPLACEABLE uint64_t __floatundidf(uint64_t value) ALIAS(__aeabi_ul2d);
REPLACEABLE uint32_t __floatdisf(int64_t value) ALIAS(__aeabi_l2f);
REPLACEABLE uint64_t __floatdidf(int64_t value) ALIAS(__aeabi_l2d);
