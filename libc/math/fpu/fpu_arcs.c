// lint: -mcpu=cortex-m4 -mfloat-abi=hard
/* asinf, acosf, atanf and atan2f with an FPU. */
#include "libc/math/fpu/fpu.h"

#define HALF POWER(-1)

/* eighths * pi / 4 + factor * angle */
INLINE float turned(float eighths, float factor, struct pair angle)
{
    struct pair sum = fused_pair(factor, angle.high, eighths * EIGHTH_TURN_F1);
    return sum.high + fused(factor, angle.low, sum.low + eighths * EIGHTH_TURN_F2);
}

/* asin(x) - x, where z is x^2. */
INLINE float arcsine_tail(float x, float z)
{
    return x * z * POLYNOMIAL(z, ASIN_SERIES);
}

/* acos(|x|) / 2, which is asin(sqrt((1 - |x|) / 2)), for a size from 1/2 to 1. */
INLINE struct pair half_arccosine(float x)
{
    float z = fused(__builtin_fabsf(x), -0.5f, 0.5f), root = __builtin_sqrtf(z);
    /* The root's error needs few bits, so negating the exponent will do for 1 / (2 root). */
    float rough_inverse = from_bits(ONE + HALF - bits_of(root));
    return (struct pair){root, fused(fused(-root, root, z), rough_inverse, arcsine_tail(root, z))};
}

REPLACEABLE float asinf(float x)
{
    if (LIKELY(size_of(x) <= HALF)) {
        return x + arcsine_tail(x, x * x);
    }
    if (UNLIKELY(size_of(x) > ONE)) {
        return FIXED(asinf)(x);
    }
    return with_sign_of(x, turned(2, -2, half_arccosine(x)));
}

REPLACEABLE float acosf(float x)
{
    if (LIKELY(size_of(x) <= HALF)) {
        return turned(2, -1, (struct pair){x, arcsine_tail(x, x * x)});
    }
    if (UNLIKELY(size_of(x) > ONE)) {
        return FIXED(acosf)(x);
    }
    struct pair half = half_arccosine(x);
    return bits_of(x) & SIGN ? turned(4, -2, half) : 2 * (half.high + half.low);
}

/* eighths * pi / 4 + atan(n / d), for a slope within 1/2 of 0. */
INLINE float arctangent(float eighths, float n, struct pair d)
{
    float inverse = 1 / d.high, slope = n * inverse, z = slope * slope;
    float lost = fused(-slope, d.low, fused(-slope, d.high, n)) * inverse;
    float tail = fused(z, fused(slope, POLYNOMIAL(z, ATAN_SERIES), -lost), lost);
    return turned(eighths, 1, (struct pair){slope, tail});
}

/* The angle of (x, y), for a y that is not negative. */
INLINE float direction(float y, float x)
{
    float across = __builtin_fabsf(x), eighths, n;
    int32_t steepness = (int32_t)(bits_of(y) - size_of(x));
    bool leftward = bits_of(x) & SIGN;
    struct pair d = {x, 0};
    if (steepness <= -(1 << 23)) {
        eighths = leftward ? 4 : 0;
        n = y;
    } else if (steepness >= 1 << 23) {
        eighths = 2;
        n = -x;
        d.high = y;
    } else {
        /* The sides are within a factor of two, so their difference is exact. */
        eighths = leftward ? 3 : 1;
        n = with_sign_of(x, y - across);
        d = steepness < 0 ? fused_pair(y, 1, across) : fused_pair(across, 1, y);
    }
    return arctangent(eighths, n, d);
}

/* No quotient of two such sizes overflows, and no remainder underflows. */
INLINE bool is_moderate(float x)
{
    return LIKELY(size_of(x) - POWER(-48) < POWER(48) - POWER(-48));
}

REPLACEABLE float atan2f(float y, float x)
{
    if (is_moderate(x) ? !is_moderate(y) && size_of(y) : !is_moderate(y) || size_of(x)) {
        return FIXED(atan2f)(y, x);
    }
    return with_sign_of(y, direction(from_bits(size_of(y)), x));
}

REPLACEABLE float atanf(float x)
{
    if (LIKELY(size_of(x) <= HALF)) {
        float z = x * x;
        return size_of(x) ? fused(x * z, POLYNOMIAL(z, ATAN_SERIES), x) : x;
    }
    return is_moderate(x) ? with_sign_of(x, direction(from_bits(size_of(x)), 1)) : FIXED(atanf)(x);
}
