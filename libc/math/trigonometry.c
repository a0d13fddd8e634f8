/* sinf, cosf, sincosf and tanf. Each finds the angle's distance from the nearest multiple of pi /
 * 2, and takes the sine or the cosine of that. */
#include "libc/math/fixed.h"

/* Below this, sin(x) and tan(x) round to x, and cos(x) to 1. */
#define TINY POWER(-12)

struct angle {
    uint32_t distance; /* in Q32, times 2^shift; at least 1/16 */
    int shift;
    uint32_t octant; /* the eighth of a turn that the angle lies in; only three bits count */
};

/* Reduces any finite angle of at least 1/2, by a product with those 96 bits of 2 / pi that give
 * neither whole turns nor less than matters. Returns shift * 8 + octant above the distance. */
static uint64_t reduce_exactly(uint32_t size)
{
    uint32_t first = (uint32_t)(exponent_of(size) + 6), skip = first % 32;
    const uint32_t *words = &__keel_math_two_over_pi[first / 32];
    uint32_t high = 0, low = 0, carry = 0;
    for (int i = 2; i >= 0; i--) {
        uint32_t word = words[i] << skip | words[i + 1] >> 1 >> (31 - skip);
        uint64_t product = mul_wide(word, mantissa_of(size) >> 8) + carry;
        low = high;
        high = (uint32_t)product;
        carry = (uint32_t)(product >> 32);
    }
    uint32_t octant = high >> 29;
    if (octant & 1) {
        high = ~high;
        low = ~low;
    }
    /* No float is within 2^-30 quarter turns of a multiple, so this word is never 0. */
    uint32_t quarters = high << 3 | low >> 29;
    int shift = normalise(&quarters);
    quarters |= low << 3 >> 1 >> (31 - shift);
    return (uint64_t)((uint32_t)shift << 3 | octant) << 32 | mul_high(quarters, HALF_PI);
}

/* `size` is the bits of a finite angle of at least TINY. */
HOT struct angle reduce(uint32_t size)
{
    int exponent = exponent_of(size);
    if (exponent < 0) {
        return (struct angle){mantissa_of(size), -exponent, 0};
    }
    if (LIKELY(exponent <= 8)) {
        uint32_t q24 = mantissa_of(size) >> (8 - exponent);
        uint32_t quarters = ((q24 >> 16) * TWO_OVER_PI + (1u << 23)) >> 24;
        /* The difference is small, so it does not matter that both sides overflow. */
        uint32_t q31 = (q24 << 7) - quarters * HALF_PI - (quarters * HALF_PI_TAIL >> 16);
        uint32_t below = (uint32_t)((int32_t)q31 >> 31);
        uint32_t distance = (q31 ^ below) << 1;
        if (LIKELY(distance >> 28)) {
            return (struct angle){distance, 0, 2 * quarters + below};
        }
    }
    uint64_t exact = reduce_exactly(size);
    return (struct angle){(uint32_t)exact, (int)(exact >> 35), (uint32_t)(exact >> 32)};
}

HOT uint32_t square_of(struct angle angle)
{
    uint32_t distance = angle.distance >> angle.shift;
    return mul_high(distance, distance);
}

/* In the distance's own scale. z is its square, in Q32. */
HOT uint32_t sine(uint32_t distance, uint32_t z)
{
    uint32_t sum = SIN_2 - mul_rough(z, 16, SIN_3, 4);
    sum = SIN_1 - mul_high(z, sum);
    return distance - mul_high(distance, mul_high(z, sum));
}

/* A normal word in Q32. */
HOT uint32_t cosine(uint32_t z)
{
    uint32_t sum = COS_3 - mul_rough(z, 16, COS_4, 1);
    sum = COS_2 - mul_high(z, sum);
    sum = COS_1 - mul_high(z, sum);
    return ~mul_high(z, sum);
}

INLINE bool is_near_vertical(uint32_t octant)
{
    return (octant + 1) & 2;
}

INLINE uint32_t sine_sign(uint32_t octant)
{
    return octant >> 2 << 31;
}

/* The sine of the angle with the bits `size`, and so many eighths of a turn more. */
static float wave(uint32_t size, uint32_t octants)
{
    struct angle angle = reduce(size);
    uint32_t z = square_of(angle);
    octants += angle.octant;
    if (is_near_vertical(octants)) {
        return round_normal(sine_sign(octants), cosine(z), 0);
    }
    return __keel_math_round_word(sine_sign(octants), sine(angle.distance, z), -angle.shift);
}

INLINE bool is_ordinary(uint32_t size)
{
    return LIKELY(size - TINY < INFINITE - TINY);
}

/* The result for an angle that is not ordinary, given that for a tiny one. */
INLINE float unusual(uint32_t size, float if_tiny)
{
    return size < TINY ? if_tiny : from_bits(size | QUIET);
}

float FIXED(sinf)(float x)
{
    uint32_t size = bits_of(x) & ~SIGN;
    return is_ordinary(size) ? wave(size, bits_of(x) >> 31 << 2) : unusual(size, x);
}

float FIXED(cosf)(float x)
{
    uint32_t size = bits_of(x) & ~SIGN;
    return is_ordinary(size) ? wave(size, 2) : unusual(size, 1);
}

void FIXED(sincosf)(float x, float *sin_x, float *cos_x)
{
    uint32_t size = bits_of(x) & ~SIGN;
    if (!is_ordinary(size)) {
        *sin_x = unusual(size, x);
        *cos_x = unusual(size, 1);
        return;
    }
    struct angle angle = reduce(size);
    uint32_t z = square_of(angle);
    uint32_t small = bits_of(__keel_math_round_word(0, sine(angle.distance, z), -angle.shift));
    uint32_t large = bits_of(round_normal(0, cosine(z), 0));
    bool swap = is_near_vertical(angle.octant);
    *sin_x = from_bits((swap ? large : small) | (sine_sign(angle.octant) ^ (bits_of(x) & SIGN)));
    *cos_x = from_bits((swap ? small : large) | sine_sign(angle.octant + 2));
}

float FIXED(tanf)(float x)
{
    uint32_t size = bits_of(x) & ~SIGN;
    if (!is_ordinary(size)) {
        return unusual(size, x);
    }
    struct angle angle = reduce(size);
    uint32_t z = square_of(angle);
    uint32_t above = sine(angle.distance, z), below = cosine(z);
    int exponent = -angle.shift - normalise(&above);
    if (is_near_vertical(angle.octant)) {
        uint32_t other = above;
        above = below;
        below = other;
        exponent = -exponent;
    }
    return __keel_math_round_word((bits_of(x) ^ angle.octant << 30) & SIGN, divide(above, below),
                                  exponent + 1);
}
