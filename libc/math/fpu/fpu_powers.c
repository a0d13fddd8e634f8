// lint: -mcpu=cortex-m4 -mfloat-abi=hard
/* expf, exp2f, logf, log2f, log10f and powf with an FPU. */
#include "libc/math/fpu/fpu.h"

/* For a result in normal range. */
INLINE float times_power_of_two(float x, struct whole twos)
{
    return from_bits(bits_of(x) + (twos.bits << 23));
}

INLINE bool has_normal_power(float x)
{
    return LIKELY(size_of(x) < bits_of(87));
}

INLINE float natural_power(struct pair x)
{
    struct whole twos = nearest_whole(x.high, LOG2_E_F1);
    float high = fused(-twos.value, LN_2_F1, x.high), low = fused(-twos.value, LN_2_F2, x.low);
    float r = high + low;
    struct pair start = fused_pair(high, 1, 1);
    return times_power_of_two(start.high + fused(r * r, POLYNOMIAL(r, EXP_SERIES), start.low + low),
                              twos);
}

REPLACEABLE float expf(float x)
{
    return has_normal_power(x) ? natural_power((struct pair){x, 0}) : FIXED(expf)(x);
}

REPLACEABLE float exp2f(float x)
{
    if (UNLIKELY(size_of(x) >= bits_of(125))) {
        return FIXED(exp2f)(x);
    }
    struct whole twos = nearest_whole(x, 1);
    float r = x - twos.value;
    struct pair start = fused_pair(r, LN_2_F1, 1);
    return times_power_of_two(
        start.high + fused(r, fused(r, POLYNOMIAL(r, EXP2_SERIES), LN_2_F2), start.low), twos);
}

/* bits_of, which GCC takes through the stack for an argument that no FPU instruction reads. */
INLINE uint32_t moved_bits(float x)
{
#ifdef __ARM_PCS_VFP
    uint32_t bits;
    __asm__("vmov %0, %1" : "=r"(bits) : "t"(x));
    return bits;
#else
    return bits_of(x);
#endif
}

INLINE bool is_positive_normal(float x)
{
    return LIKELY(moved_bits(x) - SMALLEST < INFINITE - SMALLEST);
}

/* ln(x), to 27 bits, or to the 34 that powf needs. */
INLINE struct pair logarithm(float x, bool precise)
{
    uint32_t bits = moved_bits(x);
    const float *entry = __keel_math_float_logarithms[nearest_32nd(bits)];
    /* x is 2^twos (1 + r) / c, where r is exact and within 1/32 of 0. So is the sum of the high
     * parts exact, and just below 1 both parts of ln(2) cancel the table's last entry. */
    float twos = (float)(exponent_of(bits) - 1);
    float r = fused(from_bits((bits & (SMALLEST - 1)) | ONE), entry[0], -1);
    float high = fused(twos, LN_2_F1, entry[1]);
    float low = fused(twos, LN_2_F2, entry[2]);

    float cubic = fused(r, fused(r, precise ? fused(r, -1.0f / 6, 0.2f) : 0.2f, -0.25f), THIRD);
    struct pair sum = fused_pair(r, 1, high);
    if (!precise) {
        return (struct pair){sum.high, fused(r * r, fused(r, cubic, -0.5f), sum.low + low)};
    }
    struct pair bent = fused_pair(-0.5f * r, r, sum.high);
    return fused_pair(fused(r * r * r, cubic, sum.low + bent.low + low), 1, bent.high);
}

INLINE float times(struct pair a, struct pair b)
{
    return fused(a.high, b.high, fused(a.low, b.high, a.high * b.low));
}

REPLACEABLE float logf(float x)
{
    if (!is_positive_normal(x)) {
        return FIXED(logf)(x);
    }
    struct pair ln = logarithm(x, false);
    return ln.high + ln.low;
}

REPLACEABLE float log2f(float x)
{
    return is_positive_normal(x) ? times(logarithm(x, false), (struct pair){LOG2_E_F1, LOG2_E_F2})
                                 : FIXED(log2f)(x);
}

REPLACEABLE float log10f(float x)
{
    return is_positive_normal(x) ? times(logarithm(x, false), (struct pair){LOG10_E_F1, LOG10_E_F2})
                                 : FIXED(log10f)(x);
}

REPLACEABLE float powf(float x, float y)
{
    if (is_positive_normal(x)) {
        struct pair ln = logarithm(x, true), power = product_pair(y, ln.high);
        if (has_normal_power(power.high)) {
            return natural_power((struct pair){power.high, fused(y, ln.low, power.low)});
        }
    }
    return FIXED(powf)(x, y);
}
