// lint: -mcpu=cortex-m4 -mfloat-abi=hard
/* sinf, cosf, sincosf and tanf with an FPU. */
#include "libc/math/fpu/fpu.h"

/* Angles below the first need no reduction, and those below the second can be reduced here. */
#define NEAR (POWER(-1) | 0x490000)
#define FAR  POWER(9)

struct angle {
    struct pair rest;
    uint32_t quarters;
};

INLINE struct angle reduce(float x)
{
    struct whole turns = nearest_whole(x, 1 / HALF_PI_F1);
    struct pair excess = product_pair(-turns.value, HALF_PI_F2);
    /* The first difference is exact, and has no bits below those of the excess. */
    struct pair rest = fused_pair(excess.high, 1, fused(-turns.value, HALF_PI_F1, x));
    rest.low += fused(-turns.value, HALF_PI_F3, excess.low);
    return (struct angle){rest, turns.bits};
}

INLINE float sine(struct pair x)
{
    float z = x.high * x.high;
    return x.high + fused(z, fused(x.high, POLYNOMIAL(z, SIN_SERIES), -0.5f * x.low), x.low);
}

INLINE float near_sine(float x)
{
    float z = x * x;
    return size_of(x) ? fused(x * z, POLYNOMIAL(z, SIN_SERIES), x) : x;
}

/* cos(x) - less */
INLINE float cosine(float x, float less)
{
    float z = x * x;
    struct pair start = fused_pair(z, -0.5f, 1);
    return start.high + fused(z * z, POLYNOMIAL(z, COS_SERIES), start.low - less);
}

/* The sine of the angle and so many quarter turns more. */
INLINE float wave(struct angle angle, uint32_t quarters)
{
    struct pair x = angle.rest;
    quarters += angle.quarters;
    float result = quarters & 1 ? cosine(x.high, x.high * x.low) : sine(x);
    return quarters & 2 ? -result : result;
}

REPLACEABLE float sinf(float x)
{
    if (LIKELY(size_of(x) < NEAR)) {
        return near_sine(x);
    }
    return LIKELY(size_of(x) < FAR) ? wave(reduce(x), 0) : FIXED(sinf)(x);
}

REPLACEABLE float cosf(float x)
{
    if (LIKELY(size_of(x) < NEAR)) {
        return cosine(x, 0);
    }
    return LIKELY(size_of(x) < FAR) ? wave(reduce(x), 1) : FIXED(cosf)(x);
}

REPLACEABLE void sincosf(float x, float *sin_x, float *cos_x)
{
    if (size_of(x) < NEAR) {
        *sin_x = near_sine(x);
        *cos_x = cosine(x, 0);
    } else if (LIKELY(size_of(x) < FAR)) {
        struct angle angle = reduce(x);
        *sin_x = wave(angle, 0);
        *cos_x = wave(angle, 1);
    } else {
        FIXED(sincosf)(x, sin_x, cos_x);
    }
}

INLINE float quotient(struct pair n, struct pair d)
{
    float inverse = 1 / d.high, first = n.high * inverse;
    return fused(fused(-first, d.low, fused(-first, d.high, n.high) + n.low), inverse, first);
}

REPLACEABLE float tanf(float x)
{
    if (UNLIKELY(size_of(x) - POWER(-12) >= FAR - POWER(-12))) {
        return FIXED(tanf)(x);
    }
    struct angle angle = size_of(x) < NEAR ? (struct angle){{x, 0}, 0} : reduce(x);
    struct pair r = angle.rest;
    /* The series for r / tan(r) is short, and serves the tangent and its reciprocal alike. */
    float z = r.high * r.high, z_lost = fused(r.high + r.high, r.low, fused(r.high, r.high, -z));
    struct pair start = fused_pair(z, -THIRD, 1);
    float rest = fused(z * z, POLYNOMIAL(z, COT_SERIES), fused(z_lost, -THIRD, start.low));
    struct pair ratio = fused_pair(rest, 1, start.high);
    return angle.quarters & 1 ? -quotient(ratio, r) : quotient(r, ratio);
}
