/* expf, exp2f, logf, log2f, log10f and powf with an FPU. */
#include "libc/math/fpu/fpu.h"
#include "libc/math/logarithm.h"

/* 2^twos * e^x, for an x within ln(2) / 2 of 0 and a result in normal range. */
INLINE float exponential(uint32_t twos, struct pair x)
{
    float whole = x.high + x.low;
    struct pair start = fused_pair(x.high, 1, 1);
    float rest = fused(whole * whole, POLYNOMIAL(whole, EXP_SERIES), start.low + x.low);
    return from_bits(bits_of(start.high + rest) + (twos << 23));
}

INLINE bool has_normal_power(float x)
{
    return LIKELY(size_of(x) < bits_of(87));
}

INLINE float natural_power(struct pair x)
{
    struct whole twos = nearest_whole(x.high, LOG2_E_F1);
    return exponential(twos.bits, (struct pair){fused(-twos.value, LN_2_F1, x.high),
                                                fused(-twos.value, LN_2_F2, x.low)});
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
    struct pair rest = product_pair(x - twos.value, LN_2_F1);
    rest.low = fused(x - twos.value, LN_2_F2, rest.low);
    return exponential(twos.bits, rest);
}

INLINE bool is_positive_normal(float x)
{
    return LIKELY(bits_of(x) - SMALLEST < INFINITE - SMALLEST);
}

/* To the base in which these are the logarithms of 2 and of e. The first's high part is short. */
INLINE float logarithm(float x, struct pair of_two, struct pair of_e)
{
    /* x is 2^twos (1 + f), with 1 + f within a factor of sqrt(2) of 1. */
    int32_t exponent = (int32_t)(bits_of(x) - bits_of(ROOT_HALF)) >> 23;
    float twos = (float)exponent, f = from_bits(bits_of(x) - ((uint32_t)exponent << 23)) - 1;
    struct pair ln = fused_pair(-0.5f * f, f, f);
    ln.low = fused(f * f * f, POLYNOMIAL(f, LOG_SERIES), ln.low);

    struct pair sum = fused_pair(ln.high, of_e.high, twos * of_two.high);
    float rest = fused(ln.high, of_e.low, fused(twos, of_two.low, sum.low));
    return sum.high + fused(ln.low, of_e.high, rest);
}

REPLACEABLE float logf(float x)
{
    return is_positive_normal(x)
               ? logarithm(x, (struct pair){LN_2_F1, LN_2_F2}, (struct pair){1, 0})
               : FIXED(logf)(x);
}

REPLACEABLE float log2f(float x)
{
    return is_positive_normal(x)
               ? logarithm(x, (struct pair){1, 0}, (struct pair){LOG2_E_F1, LOG2_E_F2})
               : FIXED(log2f)(x);
}

REPLACEABLE float log10f(float x)
{
    return is_positive_normal(x) ? logarithm(x, (struct pair){LOG10_2_F1, LOG10_2_F2},
                                             (struct pair){LOG10_E_F1, LOG10_E_F2})
                                 : FIXED(log10f)(x);
}

REPLACEABLE float powf(float x, float y)
{
    if (is_positive_normal(x) && LIKELY(bits_of(x) != ONE)) {
        struct wide ln = wide_of(__keel_math_ln(bits_of(x)));
        /* The logarithm's first 24 bits are a whole number, and its others a fraction. */
        float scaled = y * from_bits(ln.sign | POWER(ln.exponent - 24));
        float whole = (float)(ln.high >> 8);
        float fraction = (float)(ln.high << 24 | ln.low >> 8) * 0x1p-32f;
        float high = scaled * whole;
        if (has_normal_power(high)) {
            return natural_power(
                (struct pair){high, fused(scaled, fraction, fused(scaled, whole, -high))});
        }
    }
    return FIXED(powf)(x, y);
}
