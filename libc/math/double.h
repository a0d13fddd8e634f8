/* The bits of a double. */
#pragma once

#include "libc/math/fixed.h"

#define DOUBLE_SIGN     (1ull << 63)
#define DOUBLE_INFINITE (0x7ffull << 52)
#define DOUBLE_ONE      (0x3ffull << 52)
#define DOUBLE_SMALLEST (1ull << 52) /* that is not subnormal */

union double_pun {
    double value;
    uint64_t bits;
};

INLINE uint64_t double_bits_of(double value)
{
    return (union double_pun){.value = value}.bits;
}

INLINE double double_from_bits(uint64_t bits)
{
    return (union double_pun){.bits = bits}.value;
}
