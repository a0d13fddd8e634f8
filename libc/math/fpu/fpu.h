/* What the forms for an FPU share. They serve the operands that programs meet, and rely on fused
 * multiplies, which every Cortex-M FPU has, to keep the errors of rounding. */
#pragma once

#include "libc/math/fixed.h"

/* For all other operands. */
float FIXED(sinf)(float x), FIXED(cosf)(float x), FIXED(tanf)(float x);
void FIXED(sincosf)(float x, float *sin_x, float *cos_x);
float FIXED(asinf)(float x), FIXED(acosf)(float x), FIXED(atanf)(float x);
float FIXED(expf)(float x), FIXED(exp2f)(float x);
float FIXED(logf)(float x), FIXED(log2f)(float x), FIXED(log10f)(float x);
float FIXED(atan2f)(float y, float x), FIXED(powf)(float x, float y);
float FIXED(hypotf)(float x, float y), FIXED(fmodf)(float x, float y);

/* A number that is the sum of two floats, the second much the smaller. */
struct pair {
    float high, low;
};

/* a * b + c, rounded once. */
INLINE float fused(float a, float b, float c)
{
    /* The compiler does not see that these need no multiply. */
    if (__builtin_constant_p(b) && (b == 0 || b == 1 || b == -1)) {
        return b == 0 ? c : b == 1 ? c + a : c - a;
    }
    return __builtin_constant_p(c) && c == 0 ? a * b : __builtin_fmaf(a, b, c);
}

/* These two keep what their rounding lost. `larger` is 0, or about the larger term at least. */
INLINE struct pair fused_pair(float a, float b, float larger)
{
    float high = fused(a, b, larger);
    return (struct pair){high, fused(a, b, larger - high)};
}

INLINE struct pair product_pair(float a, float b)
{
    return (struct pair){a * b, fused(a, b, -(a * b))};
}

INLINE float horner(float x, const float *terms, unsigned count)
{
    float sum = terms[0];
#pragma GCC unroll 8
    for (unsigned i = 1; i < count; i++) {
        sum = fused(sum, x, terms[i]);
    }
    return sum;
}

#define POLYNOMIAL(x, series)                                                                      \
    horner(x, (const float[]){series}, sizeof(float[]){series} / sizeof(float))

/* A whole number that is near a * b, and the low 22 bits of it. */
struct whole {
    float value;
    uint32_t bits;
};

INLINE struct whole nearest_whole(float a, float b)
{
    const float no_fraction = 0x1.8p23f;
    float sum = fused(a, b, no_fraction);
    return (struct whole){sum - no_fraction, bits_of(sum)};
}

INLINE uint32_t size_of(float x)
{
    return bits_of(x) & ~SIGN;
}

INLINE float with_sign_of(float x, float size)
{
    return bits_of(x) & SIGN ? -size : size;
}
