/* The functions under test, and seeded operands that are the same on the host and on every core. */
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

void sincosf(float x, float *sin_x, float *cos_x);

/* X(function, its reference in double, the most units in the last place that it may be off) */
/* clang-format off */
#define UNARY(X)                                                                                   \
    X(sinf, sin, 1) X(cosf, cos, 1) X(sincosf_sin, sin, 1) X(sincosf_cos, cos, 1) X(tanf, tan, 1)  \
    X(asinf, asin, 1) X(acosf, acos, 1) X(atanf, atan, 1) X(expf, exp, 1) X(exp2f, exp2, 1)        \
    X(logf, log, 1) X(log2f, log2, 1) X(log10f, log10, 1) X(sqrtf, true_root, 0)                   \
    X(floorf, floor, 0) X(ceilf, ceil, 0) X(roundf, round, 0) X(truncf, trunc, 0)                  \
    X(lroundf_float, saturated, 0)
#define BINARY(X)                                                                                  \
    X(atan2f, atan2, 1) X(powf, pow, 1) X(hypotf, hypot, 1) X(fmodf, fmod, 0)                      \
    X(fminf, least, 0) X(fmaxf, greatest, 0)
/* clang-format on */

static inline float sincosf_sin(float x)
{
    float sine, cosine;
    sincosf(x, &sine, &cosine);
    return sine;
}

static inline float sincosf_cos(float x)
{
    float sine, cosine;
    sincosf(x, &sine, &cosine);
    return cosine;
}

/* Nothing is lost, since every result but LONG_MAX is a float's value. */
static inline float lroundf_float(float x)
{
    return (float)lroundf(x);
}

static inline uint32_t bits_of(float value)
{
    return (union {
               float value;
               uint32_t bits;
           }){value}
        .bits;
}

static inline float from_bits(uint32_t bits)
{
    return (union {
               uint32_t bits;
               float value;
           }){bits}
        .value;
}

static uint32_t random_state = 1;

static inline uint32_t random_word(void)
{
    random_state ^= random_state << 13;
    random_state ^= random_state >> 17;
    random_state ^= random_state << 5;
    return random_state * 0x9e3779b1u;
}

static inline uint32_t random_below(uint32_t limit)
{
    return (random_word() >> 16) * limit >> 16;
}

/* A sign, and a mantissa that often has few bits. */
static inline uint32_t with_exponent(uint32_t field)
{
    uint32_t dropped = random_below(4) ? 0 : random_below(24);
    return (random_word() & 0x807fffff) >> dropped << dropped | field << 23;
}

static inline uint32_t near(uint32_t bits)
{
    uint32_t scale = random_below(24);
    return bits + (uint32_t)((int32_t)random_word() >> 8 >> scale);
}

/* C says nothing of signalling NaNs, and the FPU treats them in its own way. */
static inline float quietly(uint32_t bits)
{
    return from_bits(bits << 1 > 0xff000000 ? bits | 0x400000 : bits);
}

static inline float any_float(void)
{
    static const uint32_t edges[] = {0,          1,          0x007fffff, 0x00800000,
                                     0x3f000000, 0x3f800000, 0x3fc90fdb, 0x40400000,
                                     0x40490fdb, 0x42b17218, 0x43000000, 0x4b000000,
                                     0x4f000000, 0x7f7fffff, 0x7f800000, 0x7fc00000};
    uint32_t word = random_word(), edge = edges[word >> 27 & 15] | (word & 0x80000000);
    switch (random_below(8)) {
    case 0:
        return quietly(edge);
    case 1:
        return quietly(near(edge));
    case 2:
    case 3:
        return quietly(word);
    default:
        return quietly(with_exponent(119 + random_below(17)));
    }
}

static inline float any_partner(float x)
{
    uint32_t size = bits_of(x) & 0x7fffffff;
    switch (random_below(4)) {
    case 0:
        return quietly(near(size) ^ (random_state & 0x80000000));
    case 1: {
        /* A power of x that is far from 1 and yet in range, however near x is to 1. */
        uint32_t from_one = size > 0x3f800000 ? size - 0x3f800000 : 0x3f800000 - size;
        return quietly(
            with_exponent(123 + (uint32_t)__builtin_clz(from_one | 1) - random_below(3)));
    }
    default:
        return any_float();
    }
}

/* Among these are the squares of short numbers, and their neighbours. */
static inline double any_double(void)
{
    static const uint64_t edges[] = {0, 1ull << 52, 0x3ffull << 52, 0x400ull << 52, 0x7ffull << 52};
    uint64_t bits = (uint64_t)random_word() << 32;
    bits |= random_word();
    uint32_t kind = random_below(4), scale = 12 + random_below(52);
    if (kind == 0) {
        bits = edges[random_below(5)] + (uint64_t)((int64_t)bits >> scale);
    } else if (kind == 1) {
        uint64_t root = bits >> 38 | 1 << 25, square = root * root;
        int zeros = __builtin_clzll(square);
        bits =
            (square << zeros >> 11) + ((uint64_t)(1023 - zeros + 62) << 52) + random_below(3) - 1;
    }
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
