/* A logarithm of more than a word, which powf needs with an FPU too. */
#pragma once

#include "libc/math/fixed.h"

/* The natural logarithm of a widened float, in Q56. It has the 34 good bits that powf needs, and is
 * at least 2^-24 in size unless it is 0. */
int64_t __keel_math_ln(uint32_t bits);

/* A logarithm that is not 0: its size is high.low in Q32, times 2^exponent. high is normal. */
struct wide {
    uint32_t sign, high, low;
    int exponent;
};

HOT struct wide wide_of(int64_t q56)
{
    uint64_t size = (uint64_t)(q56 < 0 ? -q56 : q56);
    uint32_t high = (uint32_t)(size >> 32), low = (uint32_t)size;
    int shift = normalise(&high);
    return (struct wide){(uint32_t)(q56 >> 32) & SIGN, high | low >> (32 - shift), low << shift,
                         8 - shift};
}
