/* sqrtf, sqrt and hypotf. */
#include "libc/math/double.h"

/* Of a widened float. */
HOT float positive_root(uint32_t bits)
{
    uint32_t x = mantissa_of(bits) >> (bits >> 23 & 1);
    uint32_t result = __keel_math_root(x) >> 8;
    /* The nearest is this or the next, and the exact remainder says which. */
    int32_t rest = (int32_t)((x << 16) - result * result);
    result += (result - (uint32_t)rest) >> 31;
    return from_bits(((bits + POWER(-2)) >> 24 << 23) + result);
}

INLINE bool is_negative(uint32_t bits)
{
    return UNLIKELY(bits - (SIGN + 1) < INFINITE);
}

REPLACEABLE float sqrtf(float x)
{
    uint32_t bits = bits_of(x);
    if (HAS_FPU) {
        return is_negative(bits) ? __keel_math_domain_error() : __builtin_sqrtf(x);
    }
    if (UNLIKELY(bits - SMALLEST >= INFINITE - SMALLEST)) {
        if (bits - 1 >= SMALLEST) {
            return is_negative(bits) ? __keel_math_domain_error() : x;
        }
        bits = __keel_math_widen(bits);
    }
    return positive_root(bits);
}

/* One less, but still normal. */
INLINE uint32_t normal_below(uint32_t word)
{
    return word > SIGN ? word - 1 : SIGN;
}

/* The root of x * 2^42, to the nearest whole number. x is at least 2^62. */
INLINE uint64_t wide_root(uint64_t x)
{
    /* Two more steps of Newton's method give 31 and then 57 bits. Each starts from just below the
     * root, so that its remainder is positive. */
    uint32_t high = normal_below(__keel_math_root((uint32_t)(x >> 32)));
    uint32_t rest = (uint32_t)((x - mul_wide(high, high)) >> 24);
    high = normal_below(high + (rest * reciprocal(high) >> 24));
    rest = (uint32_t)((x - mul_wide(high, high)) >> 3);
    uint64_t result = ((uint64_t)high << 21) + (divide(rest, high) >> 8);

    uint32_t low = (uint32_t)result, cross = 2 * low * (uint32_t)(result >> 32);
    uint64_t square = mul_wide(low, low) + ((uint64_t)cross << 32);
    return result + ((int64_t)((x << 42) - square) > (int64_t)result);
}

REPLACEABLE double sqrt(double x)
{
    uint64_t bits = double_bits_of(x);
    if (UNLIKELY(bits - (DOUBLE_SIGN + 1) < DOUBLE_INFINITE)) {
        __keel_math_domain_error();
        return NAN;
    }
    if (HAS_DOUBLE_FPU) {
        return __builtin_sqrt(x);
    }
    uint32_t field = (uint32_t)(bits >> 52);
    if (UNLIKELY(field - 1 >= 0x7fe)) {
        if (field || bits == 0) {
            return x;
        }
        for (field = 1; bits < DOUBLE_SMALLEST; field--) {
            bits <<= 1;
        }
    }
    uint64_t mantissa = bits << 11 | DOUBLE_SIGN;
    bits =
        wide_root(field & 1 ? mantissa >> 1 : mantissa) + ((uint64_t)((field + 1021) >> 1) << 52);
    return double_from_bits(bits);
}

/* The name by which newlib's pow, asin and others call it. Its own is slower and adds flash. */
REPLACEABLE double __ieee754_sqrt(double x) ALIAS(sqrt);

float FIXED(hypotf)(float x, float y)
{
    uint32_t a = bits_of(x) & ~SIGN, b = bits_of(y) & ~SIGN;
    uint32_t longer = a > b ? a : b, shorter = a > b ? b : a;
    float alone = from_bits(longer);
    if (UNLIKELY(shorter < SMALLEST || longer >= INFINITE)) {
        if (shorter == 0 || longer >= INFINITE) {
            /* An infinite side decides, even beside a NaN. */
            return shorter == INFINITE ? INFINITY : alone;
        }
        shorter = __keel_math_widen(shorter);
        longer = __keel_math_widen(longer);
    }
    int exponent = exponent_of(longer), gap = exponent - exponent_of(shorter);
    if (gap > 13) {
        return alone;
    }
    a = mantissa_of(longer);
    b = mantissa_of(shorter) >> gap;
    a = mul_high(a, a);
    uint32_t sum = a + mul_high(b, b);
    if (sum < a) {
        sum = sum >> 2 | 1u << 30;
        exponent++;
    }
    uint32_t word = __keel_math_root(sum);
    if (UNLIKELY(exponent < -124 || exponent > 127)) {
        return __keel_math_round_in_range(0, word, exponent);
    }
    return __keel_math_round_word(0, word, exponent);
}
