/* IEEE 754 division, rounded to nearest even, on the bits of the operands. libgcc's for ARMv6-M
 * jumps through a table of absolute addresses, which a module cannot hold.
 * The includer defines the unsigned type `bits` and FRACTION_WIDTH. */
#pragma once

#include <stdbool.h>

#define SIGN     ((bits)1 << (sizeof(bits) * 8 - 1))
#define ONE      ((bits)1 << FRACTION_WIDTH)
#define QUIET    (ONE >> 1)
#define INFINITE (SIGN - ONE)

enum { EXPONENT_LIMIT = INFINITE >> FRACTION_WIDTH, BIAS = EXPONENT_LIMIT / 2 };

/* Turns a finite magnitude other than 0 into a significand from ONE up, and returns its exponent.
 */
static inline __attribute__((always_inline)) int unpack(bits *value)
{
    int exponent = (int)(*value >> FRACTION_WIDTH);
    if (exponent != 0) {
        *value = (*value & (ONE - 1)) | ONE;
        return exponent;
    }
    for (exponent = 1; *value < ONE; exponent--) {
        *value <<= 1;
    }
    return exponent;
}

static inline bits divide_finite(bits dividend, bits divisor)
{
    int exponent = unpack(&dividend) - unpack(&divisor) + BIAS;
    if (dividend < divisor) {
        dividend <<= 1;
        exponent--;
    }
    if (exponent >= EXPONENT_LIMIT) {
        return INFINITE;
    }

    /* The significand and one more bit to round by. A subnormal result has fewer. */
    int width = FRACTION_WIDTH + 2;
    if (exponent < 1) {
        width -= 1 - exponent;
        exponent = 1;
    }
    bits quotient = 0;
    for (; width > 0; width--) {
        quotient += quotient;
        if (dividend >= divisor) {
            dividend -= divisor;
            quotient++;
        }
        dividend += dividend;
    }
    bool round_up = (quotient & 1) && (dividend != 0 || (quotient & 2));

    /* The leading bit adds the last 1 to the exponent, and rounding may carry into it. */
    return ((bits)(exponent - 1) << FRACTION_WIDTH) + (quotient >> 1) + round_up;
}

static inline bits divide(bits left, bits right)
{
    bits sign = (left ^ right) & SIGN;
    bits dividend = left & ~SIGN;
    bits divisor = right & ~SIGN;
    if (dividend > INFINITE || divisor > INFINITE) {
        return (dividend > INFINITE ? left : right) | QUIET;
    }
    bool overflows = dividend == INFINITE || divisor == 0;
    bool vanishes = dividend == 0 || divisor == INFINITE;
    if (overflows) {
        return vanishes ? INFINITE | QUIET : sign | INFINITE;
    }
    return vanishes ? sign : sign | divide_finite(dividend, divisor);
}
