/* The functions whose results need no rounding: whole numbers, the remainder, and the extremes. */
#include "libc/math/fixed.h"

/* How many of the mantissa's stored bits come before the point. Negative for a size below 1. */
INLINE int whole_bits(float x)
{
    return (int)(bits_of(x) << 1 >> 24) - 127;
}

/* The next whole number away from 0, or towards it. */
INLINE float cut(float x, bool away)
{
    uint32_t bits = bits_of(x);
    int whole = whole_bits(x);
    if (whole < 0) {
        return from_bits((bits & SIGN) | (away && bits << 1 ? ONE : 0));
    }
    if (UNLIKELY(whole >= 23)) {
        return x;
    }
    uint32_t fraction = 0x7fffffu >> whole;
    return from_bits((away ? bits + fraction : bits) & ~fraction);
}

REPLACEABLE float truncf(float x)
{
    if (HAS_FPV5) {
        return FPV5("vrintz.f32 %0, %1", x, x);
    }
    return cut(x, false);
}

REPLACEABLE float floorf(float x)
{
    if (HAS_FPV5) {
        return FPV5("vrintm.f32 %0, %1", x, x);
    }
    return cut(x, bits_of(x) & SIGN);
}

REPLACEABLE float ceilf(float x)
{
    if (HAS_FPV5) {
        return FPV5("vrintp.f32 %0, %1", x, x);
    }
    return cut(x, !(bits_of(x) & SIGN));
}

REPLACEABLE float roundf(float x)
{
    if (HAS_FPV5) {
        return FPV5("vrinta.f32 %0, %1", x, x);
    }
    uint32_t bits = bits_of(x);
    int whole = whole_bits(x);
    if (whole < 0) {
        return from_bits((bits & SIGN) | (whole == -1 ? ONE : 0));
    }
    if (UNLIKELY(whole >= 23)) {
        return x;
    }
    return from_bits(((bits >> (22 - whole)) + 1) >> 1 << (23 - whole));
}

INLINE bool is_nan(float x)
{
    return UNLIKELY(bits_of(x) << 1 > INFINITE << 1);
}

REPLACEABLE long lroundf(float x)
{
    if (HAS_FPV5) {
        return (int32_t)bits_of(FPV5("vcvta.s32.f32 %0, %1", x, x));
    }
    int whole = whole_bits(x);
    bool negative = bits_of(x) & SIGN;
    if (UNLIKELY(whole < -1 || whole > 30)) {
        return whole < 0 || is_nan(x) ? 0 : negative ? INT32_MIN : INT32_MAX;
    }
    if (HAS_FPU) {
        /* Adding 1/2 itself would round the float just below it up to 1. */
        return (int32_t)(x + from_bits((bits_of(x) & SIGN) | (POWER(-1) - 1)));
    }
    int32_t size = (int32_t)(((mantissa_of(bits_of(x)) >> (30 - whole)) + 1) >> 1);
    return negative ? -size : size;
}

/* -0 is below +0. Neither is a NaN. */
INLINE bool is_below(float x, float y)
{
    int32_t a = (int32_t)bits_of(x), b = (int32_t)bits_of(y);
    return (a & b) < 0 ? a > b : a < b;
}

REPLACEABLE float fminf(float x, float y)
{
    if (HAS_FPV5) {
        return FPV5("vminnm.f32 %0, %1, %2", x, y);
    }
    return is_nan(y) || (!is_nan(x) && is_below(x, y)) ? x : y;
}

REPLACEABLE float fmaxf(float x, float y)
{
    if (HAS_FPV5) {
        return FPV5("vmaxnm.f32 %0, %1, %2", x, y);
    }
    return is_nan(y) || (!is_nan(x) && is_below(y, x)) ? x : y;
}

float FIXED(fmodf)(float x, float y)
{
    uint32_t sign = bits_of(x) & SIGN, size = bits_of(x) & ~SIGN, modulus = bits_of(y) & ~SIGN;
    if (size < modulus) {
        return is_nan(y) ? y : x;
    }
    if (UNLIKELY(modulus < SMALLEST || size >= INFINITE)) {
        if (modulus == 0 || size >= INFINITE) {
            return modulus == 0 && !is_nan(x) ? __keel_math_domain_error()
                                              : from_bits(size | QUIET);
        }
        size = __keel_math_widen(size);
        modulus = __keel_math_widen(modulus);
    }
    uint32_t rest = mantissa_of(size) >> 8, divisor = mantissa_of(modulus) >> 8;
    int gap = exponent_of(size) - exponent_of(modulus);
    if (gap) {
        /* Long division, 12 bits at a time. A digit may be one short, which leaves the rest below
         * twice the divisor. */
        uint32_t inverse = reciprocal(divisor << 8);
        for (; UNLIKELY(gap > 12); gap -= 12) {
            rest = (rest << 12) - ((rest >> 9) * inverse >> 18) * divisor;
        }
        rest = (rest << gap) - ((rest >> 9) * inverse >> (30 - gap)) * divisor;
    }
    if (rest >= divisor) {
        rest -= divisor;
    }
    return rest ? __keel_math_round(sign, rest << 8, exponent_of(modulus)) : from_bits(sign);
}
