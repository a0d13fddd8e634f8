/* IEEE 754 on the bits of one format, which single.h or double.h names first. The operations here
 * take any operands and are written for size. The assembly answers the common ones, and hands
 * them the rest. */
#pragma once

#include <stdbool.h>

#include "crt/runtime.h"

#define SIGN     ((bits)1 << (WIDTH - 1))
#define ONE      ((bits)1 << FRACTION_WIDTH)
#define QUIET    (ONE >> 1)
#define INFINITE (SIGN - ONE)

enum {
    WIDTH = sizeof(bits) * 8,
    EXPONENT_WIDTH = WIDTH - 1 - FRACTION_WIDTH,
    EXPONENT_LIMIT = (1 << EXPONENT_WIDTH) - 1,
    BIAS = EXPONENT_LIMIT / 2,
};

#define SHARED static __attribute__((noinline, unused))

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

/* Any finite magnitude is significand / SIGN * 2^(exponent - BIAS). */
struct parts {
    bits significand;
    int exponent;
};

/* For a finite value other than 0. The significand's top bit is set, also for a subnormal. */
SHARED void unpack(struct parts *parts, bits value)
{
    int exponent = exponent_of(value);
    bits significand = value << EXPONENT_WIDTH;
    if (exponent == 0) {
        for (exponent = 1; significand < SIGN; exponent--) {
            significand <<= 1;
        }
    }
    *parts = (struct parts){significand | SIGN, exponent};
}

/* Whatever falls off sets the last bit, which is all that rounding needs to know of it. */
SHARED bits shift_right(bits value, int distance)
{
    if (distance >= WIDTH) {
        return value != 0;
    }
    bits kept = value >> distance;
    return kept | (kept << distance != value);
}

/* To the nearest magnitude, and from a tie to even. The leading bit adds the last 1 to the
 * exponent, and rounding may carry into it. */
INLINE bits rounded(bits significand, int exponent)
{
    bits result = ((bits)(exponent - 1) << FRACTION_WIDTH) + (significand >> EXPONENT_WIDTH);
    uint32_t rest = (uint32_t)significand << (32 - EXPONENT_WIDTH);
    return result + ((rest | ((uint32_t)result & 1)) > 1U << 31);
}

/* The same for any exponent, and for a significand with leading zeros. */
SHARED bits pack(bits significand, int exponent)
{
    for (; significand < SIGN && exponent > 1; exponent--) {
        significand <<= 1;
    }
    if (exponent >= EXPONENT_LIMIT) {
        return INFINITE;
    }
    if (exponent < 1) {
        significand = shift_right(significand, 1 - exponent);
        exponent = 1;
    }
    return rounded(significand, exponent);
}

INLINE bits add(bits left, bits right)
{
    bool swapped = left << 1 < right << 1;
    bits large = swapped ? right : left;
    bits small = swapped ? left : right;
    bool opposite = (left ^ right) >= SIGN;
    if (left == (right ^ SIGN)) {
        return exponent_of(large) == EXPONENT_LIMIT ? large | QUIET : 0;
    }
    if (exponent_of(large) == EXPONENT_LIMIT || small << 1 == 0) {
        return is_nan(large) ? large | QUIET : large;
    }
    struct parts x, y;
    unpack(&x, large);
    unpack(&y, small);
    bits aligned = shift_right(y.significand, x.exponent - y.exponent + 1);
    bits sum = (x.significand >> 1) + (opposite ? -aligned : aligned);
    return (large & SIGN) | pack(sum, x.exponent + 1);
}

/* The top half of the product. Its last bit is set if the other half is not 0. */
INLINE bits high_product(bits left, bits right)
{
    enum { HALF = WIDTH / 2 };
    bits low = (bits)(half_bits)left * (half_bits)right;
    bits one = (left >> HALF) * (half_bits)right + (low >> HALF);
    bits other = (right >> HALF) * (half_bits)left + (half_bits)one;
    bits high = (left >> HALF) * (right >> HALF) + (one >> HALF) + (other >> HALF);
    return high | ((half_bits)(low | other) != 0);
}

/* The quotient of two significands times SIGN, to three more bits than a result keeps. Its last
 * bit is set if there is a remainder. */
INLINE bits long_quotient(bits dividend, bits divisor)
{
    bits quotient = 0;
    dividend >>= 1;
    divisor >>= 1;
    for (int i = 0; i < FRACTION_WIDTH + 3; i++) {
        quotient <<= 1;
        if (dividend >= divisor) {
            dividend -= divisor;
            quotient |= 1;
        }
        dividend <<= 1;
    }
    return quotient << (EXPONENT_WIDTH - 2) | (dividend != 0);
}

/* Multiplies or divides. To divide is to take the right operand's 0 for infinity and the reverse.
 */
INLINE bits scale(bits left, bits right, bool divides)
{
    if (is_nan(left) || is_nan(right)) {
        return (is_nan(left) ? left : right) | QUIET;
    }
    bits sign = (left ^ right) & SIGN;
    bool vanishes = left << 1 == 0 || right << 1 == (divides ? INFINITE << 1 : 0);
    if (left << 1 == INFINITE << 1 || right << 1 == (divides ? 0 : INFINITE << 1)) {
        return vanishes ? INFINITE | QUIET : sign | INFINITE;
    }
    if (vanishes) {
        return sign;
    }
    struct parts x, y;
    unpack(&x, left);
    unpack(&y, right);
    if (divides) {
        return sign |
               pack(long_quotient(x.significand, y.significand), x.exponent - y.exponent + BIAS);
    }
    return sign |
           pack(high_product(x.significand, y.significand), x.exponent + y.exponent - BIAS + 1);
}
