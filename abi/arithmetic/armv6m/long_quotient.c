/* The work of divide_long.S, since the core can multiply but not divide. */
#include "crt/runtime.h"

uint32_t __aeabi_uidiv(uint32_t numerator, uint32_t divisor);

/* The most bits in a divisor for which a word holds twice it, and so each remainder. */
enum { SHORT_WIDTH = 31 };

/* Brings down the `width` bits of `next`, and returns their digit. That is too small by less than
 * 2, which the remainder hands on to the next one. */
INLINE uint32_t digit(uint32_t *remainder, uint32_t next, int width, uint32_t divisor,
                      uint32_t reciprocal)
{
    uint32_t guess = (*remainder >> 15) * reciprocal >> (31 - width);
    *remainder = (*remainder << width | next) - guess * divisor;
    return guess;
}

/* Returns (high:low / divisor) and, above it, the remainder. `high` is less than the divisor. */
static uint64_t divide_word(uint32_t high, uint32_t low, uint32_t divisor)
{
    int shift = 0;
#pragma GCC unroll 5
    for (int step = 16; step > 0; step /= 2) {
        if (divisor >> (SHORT_WIDTH - step) == 0) {
            divisor <<= step;
            shift += step;
        }
    }
    high = high << shift | low >> 1 >> (31 - shift);
    low <<= shift;

    /* Just under 2^46 / divisor. A straight line is within 2^-3.5 of it, and each step of Newton's
     * method squares the error. */
    uint32_t top = (divisor >> 15) + 1;
    uint32_t reciprocal = 95488 - top;
    reciprocal = reciprocal * (-(reciprocal * top) >> 16) >> 15;
    reciprocal = reciprocal * (-(reciprocal * top) >> 16) >> 15;

    uint32_t quotient = digit(&high, low >> 21, 11, divisor, reciprocal) << 21;
    quotient += digit(&high, low << 11 >> 22, 10, divisor, reciprocal) << 11;
    quotient += digit(&high, low << 21 >> 21, 11, divisor, reciprocal);
    if (high >= divisor) {
        high -= divisor;
        quotient++;
    }
    return (uint64_t)(high >> shift) << 32 | quotient;
}

uint64_t __keel_divide_long(uint64_t numerator, uint64_t divisor, uint64_t *remainder)
{
    if (!KEEL_SMALL && divisor >> SHORT_WIDTH == 0) {
        uint32_t high = (uint32_t)(numerator >> 32);
        uint32_t high_quotient = high < divisor ? 0 : __aeabi_uidiv(high, (uint32_t)divisor);
        uint64_t both = divide_word(high - high_quotient * (uint32_t)divisor, (uint32_t)numerator,
                                    (uint32_t)divisor);
        *remainder = both >> 32;
        return (uint64_t)high_quotient << 32 | (uint32_t)both;
    }

    int steps = 1;
    for (; !KEEL_SMALL && divisor <= numerator >> 8; steps += 8) {
        divisor <<= 8;
    }
    for (; divisor <= numerator >> 1; steps++) {
        divisor <<= 1;
    }
    uint64_t quotient = 0;
    for (; steps > 0; steps--) {
        quotient <<= 1;
        if (numerator >= divisor) {
            numerator -= divisor;
            quotient++;
        }
        divisor >>= 1;
    }
    *remainder = numerator;
    return quotient;
}
