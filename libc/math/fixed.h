/* Fixed-point arithmetic, and the way to it from a float and back. A word in Qn stands for its
 * value over 2^n. A word is normal if its top bit is set. */
#pragma once

#include <math.h>

#include "libc/math/primitives.h"

#define SIGN     0x80000000u
#define INFINITE 0x7f800000u
#define QUIET    0x00400000u /* set in a NaN that is a result */
/* The bits of the float 2^n. */
#define POWER(n) ((uint32_t)((n) + 127) << 23)
#define ONE      POWER(0)
#define SMALLEST POWER(-126) /* that is not subnormal */

/* With an FPU, fpu/ defines these names, and leaves unusual operands to the fixed-point forms. */
#if HAS_FPU
#define FIXED(name) __keel_math_##name
#else
#define FIXED(name) REPLACEABLE name
#endif

union pun {
    float value;
    uint32_t bits;
};

INLINE uint32_t bits_of(float value)
{
    return (union pun){.value = value}.bits;
}

INLINE float from_bits(uint32_t bits)
{
    return (union pun){.bits = bits}.value;
}

/* A positive float is mantissa_of(bits), a normal word in Q32, times 2^exponent_of(bits). */
INLINE uint32_t mantissa_of(uint32_t bits)
{
    return bits << 8 | SIGN;
}

INLINE int exponent_of(uint32_t bits)
{
    return ((int32_t)bits >> 23) - 126;
}

/* The i, from 0 to 32, for which 1 + i / 32 is nearest to twice the mantissa. */
INLINE uint32_t nearest_32nd(uint32_t bits)
{
    return ((bits & (SMALLEST - 1)) + (1u << 17)) >> 18;
}

/* Makes those two hold for a subnormal, by letting the exponent's field go negative. Zero becomes a
 * number that is negligible beside any other. Other floats stay as they are. */
uint32_t __keel_math_widen(uint32_t bits);

/* The float nearest to word * 2^exponent, for a normal word in Q32 and a result in normal range. */
INLINE float round_normal(uint32_t sign, uint32_t word, int exponent)
{
    /* The word's top bit adds one to the exponent's field. */
    return from_bits(sign + POWER(exponent - 2) + (((word >> 7) + 1) >> 1));
}

/* The same for any word but 0. */
float __keel_math_round_word(uint32_t sign, uint32_t word, int exponent);

/* The same for any exponent too. The second sets ERANGE if the result is 0 or infinite. */
float __keel_math_round(uint32_t sign, uint32_t word, int exponent);
float __keel_math_round_in_range(uint32_t sign, uint32_t word, int exponent);

/* Sets EDOM and returns a NaN. */
float __keel_math_domain_error(void);

/* Sets ERANGE and returns the float with these bits. */
float __keel_math_range_error(uint32_t bits);

/* 2^40 / d to 7 bits, for a normal d. */
INLINE uint32_t reciprocal_seed(uint32_t d)
{
    return 256u + __keel_math_reciprocals[(d >> 24) - 128];
}

/* 2^47 / d to 14 bits and never too large, for a normal d: one step of Newton's method. */
HOT uint32_t reciprocal(uint32_t d)
{
    uint32_t seed = reciprocal_seed(d);
    return seed * ((SIGN - seed * ((d >> 10) + 1)) >> 8) >> 15;
}

/* n / d in Q31, to 27 bits, for a normal d. */
HOT uint32_t divide(uint32_t n, uint32_t d)
{
    uint32_t inverse = reciprocal(d);
    /* What the inverse lacks, in Q45. The 1 that the product is near falls off the word's top. */
    uint32_t lack = ~((d >> 2) * inverse);
    uint32_t quotient = (n >> 16) * inverse + ((n & 0xffff) * inverse >> 16);
    return quotient + ((quotient >> 16) * (lack >> 15) >> 14);
}

/* The square root of x, both in Q32, to 25 bits. x is at least 1/4. */
uint32_t __keel_math_root(uint32_t x);
