/* asinf, acosf, atanf and atan2f. */
#include "libc/math/fixed.h"

#define HALF POWER(-1)

/* Angles that may reach pi are in Q30. */
#define RIGHT_ANGLE    (HALF_PI >> 1)
#define STRAIGHT_ANGLE HALF_PI

/* An angle of word * 2^-shift, with the word in Q31. */
struct arc {
    uint32_t word;
    int shift;
};

/* For a size from 2^-30 up to but not including 1: its arcsine if it is at most 1/2, and otherwise
 * half its arccosine, which is asin(sqrt((1 - x) / 2)). */
HOT struct arc half_arc(uint32_t size)
{
    uint32_t x = mantissa_of(size), z;
    int shift = -exponent_of(size);
    if (size <= HALF) {
        z = mul_high(x >> shift, x >> shift);
    } else {
        z = x = -x >> 1;
        shift = normalise(&x) >> 1;
        x = __keel_math_root(z << 2 * shift);
    }
    uint32_t sum = ASIN_4 + mul_rough(z, 14, ASIN_5, 12);
    sum = ASIN_3 + mul_rough(z, 14, sum, 12);
    sum = ASIN_2 + mul_high(z, sum);
    sum = ASIN_1 + mul_high(z, sum);
    x >>= 1;
    return (struct arc){x + mul_high(x, mul_high(z, sum)), shift};
}

static float beyond_one(uint32_t size)
{
    return size > INFINITE ? from_bits(size | QUIET) : __keel_math_domain_error();
}

float FIXED(asinf)(float x)
{
    uint32_t sign = bits_of(x) & SIGN, size = bits_of(x) & ~SIGN;
    if (UNLIKELY(size < POWER(-12))) {
        return x;
    }
    if (UNLIKELY(size >= ONE)) {
        return size == ONE ? round_normal(sign, HALF_PI, 1) : beyond_one(size);
    }
    struct arc arc = half_arc(size);
    if (size > HALF) {
        arc = (struct arc){HALF_PI - (arc.word >> (arc.shift - 1)), 0};
    }
    return __keel_math_round_word(sign, arc.word, 1 - arc.shift);
}

float FIXED(acosf)(float x)
{
    uint32_t sign = bits_of(x) & SIGN, size = bits_of(x) & ~SIGN;
    if (UNLIKELY(size < POWER(-30))) {
        return round_normal(0, HALF_PI, 1);
    }
    if (UNLIKELY(size >= ONE)) {
        return size > ONE ? beyond_one(size) : sign ? round_normal(0, HALF_PI, 2) : 0;
    }
    struct arc arc = half_arc(size);
    uint32_t q31 = arc.word >> arc.shift;
    if (size <= HALF) {
        arc = (struct arc){RIGHT_ANGLE + (sign ? q31 >> 1 : -(q31 >> 1)), 0};
    } else if (sign) {
        arc = (struct arc){STRAIGHT_ANGLE - q31, 0};
    }
    return __keel_math_round_word(0, arc.word, 2 - arc.shift);
}

/* Where a direction lies, beside its SIGN. */
enum { STEEP = 1, LEFTWARD = 2 };

/* The angle of a direction whose shorter and longer sides are widened floats. */
static float direction(uint32_t shorter, uint32_t longer, uint32_t where)
{
    uint32_t n = mantissa_of(shorter), d = mantissa_of(longer), angle = 0;
    int shift = exponent_of(longer) - exponent_of(shorter);
    if (longer - shorter < 4u << 23) {
        /* Turning back by atan(step / 16) leaves a slope of little more than 1/16. The step is
         * never too large, since the seed is made too small. */
        n >>= shift;
        uint32_t step = (n >> 16) * (reciprocal_seed(d) - 3) >> 20;
        uint32_t turned = (d >> 1) + step * (n >> 5);
        n = (n - step * (d >> 4)) << 2;
        d = turned;
        if (d < SIGN) {
            n <<= 1;
            d <<= 1;
        }
        shift = 3;
        angle = __keel_math_arctangents[step];
    }
    uint32_t slope = divide(n, d), rest = 0;
    if (LIKELY(shift <= 32)) {
        uint32_t z = mul_high(slope >> (shift - 1), slope >> (shift - 1));
        slope -= mul_high(slope, mul_high(z, ATAN_1 - mul_rough(z, 9, ATAN_2, 14)));
        rest = slope >> (shift - 1);
    }
    int exponent = 0;
    if (where & (STEEP | LEFTWARD)) {
        angle = (angle + rest) >> 2;
        angle = !(where & STEEP)   ? STRAIGHT_ANGLE - angle
                : where & LEFTWARD ? RIGHT_ANGLE + angle
                                   : RIGHT_ANGLE - angle;
        exponent = 2;
    } else if (angle) {
        angle += rest;
    } else {
        return __keel_math_round(where, slope, 1 - shift);
    }
    return __keel_math_round_word(where & SIGN, angle, exponent);
}

static float unusual_direction(uint32_t shorter, uint32_t longer, uint32_t where)
{
    if (longer > INFINITE) {
        return from_bits(longer | QUIET);
    }
    if (longer == 0 || (longer == INFINITE && shorter != INFINITE)) {
        shorter = 0;
        longer = ONE;
    }
    return direction(__keel_math_widen(shorter), __keel_math_widen(longer), where);
}

float FIXED(atan2f)(float y, float x)
{
    uint32_t shorter = bits_of(y) & ~SIGN, longer = bits_of(x) & ~SIGN;
    uint32_t where = (bits_of(y) & SIGN) | (bits_of(x) >> 31) * LEFTWARD;
    if (shorter > longer) {
        uint32_t other = shorter;
        shorter = longer;
        longer = other;
        where += STEEP;
    }
    if (UNLIKELY(shorter < SMALLEST || longer >= INFINITE)) {
        return unusual_direction(shorter, longer, where);
    }
    return direction(shorter, longer, where);
}

float FIXED(atanf)(float x)
{
    uint32_t sign = bits_of(x) & SIGN, size = bits_of(x) & ~SIGN;
    if (size <= ONE) {
        return size < POWER(-12) ? x : direction(size, ONE, sign);
    }
    return size > INFINITE ? from_bits(size | QUIET) : direction(ONE, size, sign | STEEP);
}
