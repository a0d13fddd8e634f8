/* expf, exp2f, logf, log2f, log10f, and powf, which is made of the same two parts. */
#include "libc/math/fixed.h"

/* 2^(steps / 32) * e^rest, where rest is in Q32 and within 1/64 of 0. */
static float exponential(int32_t steps, int32_t rest, uint32_t sign)
{
    uint32_t square = (uint32_t)(rest >> 10) * (uint32_t)(rest >> 10);
    uint32_t half_and_sixth = (uint32_t)(0x8000 + ((rest >> 16) * (0x10000 / 6) >> 16));
    uint32_t q31 = SIGN + (uint32_t)(rest >> 1) + ((square >> 16) * half_and_sixth >> 13);
    uint32_t word = mul_high(__keel_math_powers_of_two[steps & 31], q31);
    int exponent = (steps >> 5) + 2;
    if (UNLIKELY(exponent < -123 || exponent > 128)) {
        return __keel_math_round_in_range(sign, word, exponent);
    }
    return __keel_math_round_word(sign, word, exponent);
}

/* A size below 256, in two words that overlap. */
struct power {
    uint32_t q8;
    uint32_t fraction; /* in Q32 */
};

/* Of high.low in Q32 times 2^exponent, where the exponent is from -31 to 8. */
INLINE struct power power_of(uint32_t high, uint32_t low, int exponent)
{
    if (exponent <= 0) {
        return (struct power){high >> -exponent >> 24, high >> -exponent};
    }
    return (struct power){high >> (24 - exponent), high << exponent | low >> (32 - exponent)};
}

/* e^power, or e^-power if `inverted` has its SIGN. */
__attribute__((noinline)) static float natural_power(struct power power, uint32_t inverted,
                                                     uint32_t sign)
{
    uint32_t steps = (power.q8 * EXP_STEPS + (1u << 17) + EXP_STEPS / 2) >> 18;
    int32_t rest = (int32_t)(power.fraction - steps * EXP_STEP - (steps * EXP_STEP_TAIL >> 16));
    if (inverted & SIGN) {
        return exponential(-(int32_t)steps, -rest, sign);
    }
    return exponential((int32_t)steps, rest, sign);
}

/* Whether a power is neither so small that it gives 1, nor so large that it gives 0 or infinity. */
INLINE bool is_moderate(uint32_t size)
{
    return LIKELY(size - POWER(-26) < POWER(8) - POWER(-26));
}

static float extreme_power(uint32_t bits)
{
    uint32_t size = bits & ~SIGN, limit = bits & SIGN ? 0 : INFINITE;
    if (size < ONE) {
        return 1;
    }
    if (size < INFINITE) {
        return __keel_math_range_error(limit);
    }
    return from_bits(size == INFINITE ? limit : bits | QUIET);
}

float FIXED(expf)(float x)
{
    uint32_t size = bits_of(x) & ~SIGN;
    if (!is_moderate(size)) {
        return extreme_power(bits_of(x));
    }
    return natural_power(power_of(mantissa_of(size), 0, exponent_of(size)), bits_of(x), 0);
}

float FIXED(exp2f)(float x)
{
    uint32_t size = bits_of(x) & ~SIGN;
    if (!is_moderate(size)) {
        return extreme_power(bits_of(x));
    }
    struct power power = power_of(mantissa_of(size), 0, exponent_of(size));
    int32_t steps = (int32_t)(power.q8 + 4) >> 3;
    /* Half a step is added to keep the product positive, and then taken off again. */
    uint32_t within = (power.fraction + (1u << 26)) & ((1u << 27) - 1);
    int32_t rest = (int32_t)(mul_high(within, LN_2) - (LN_2 >> 6));
    return bits_of(x) & SIGN ? exponential(-steps, -rest, 0) : exponential(steps, rest, 0);
}

/* The natural logarithm of a widened float, in Q56. It has the 34 good bits that powf needs, and is
 * at least 2^-24 in size unless it is 0. */
static int64_t logarithm(uint32_t bits)
{
    uint32_t mantissa = mantissa_of(bits) >> 8;
    uint64_t entry = __keel_math_logarithms[nearest_32nd(bits)];
    /* The mantissa times the entry's factor is exactly 1 + r. This is r in Q36. */
    int32_t r = (int32_t)(mantissa * ((uint32_t)entry & 511) << 5);
    uint32_t size = r < 0 ? -(uint32_t)r : (uint32_t)r;

    /* ln(1 + r) = r - r (r / 2 - r^2 (1/3 - r / 4 + r^2 (1/5 - r / 6))) */
    uint32_t square_q40 = mul_high(size, size);
    uint32_t sum_q16 = (uint32_t)(0x10000 / 5 - ((r >> 20) * (0x10000 / 6) >> 16));
    uint32_t sum_q29 = (uint32_t)((1 << 29) / 3 - (r >> 9)) + ((square_q40 >> 13) * sum_q16 >> 14);
    uint32_t cubic_q37 = mul_high(square_q40, sum_q29);
    uint64_t bend = mul_wide(size, r < 0 ? size + cubic_q37 : size - cubic_q37) >> 17;

    /* Just below 1, these cancel the table's last entry exactly. */
    int32_t twos = exponent_of(bits) - 1;
    uint64_t whole = ((uint64_t)((uint32_t)twos * LN_2_HEAD) << 32) +
                     ((uint64_t)(int64_t)(twos * LN_2_TAIL) << 9);
    return (int64_t)(whole + (entry & ~511ull) + ((uint64_t)(int64_t)r << 20) - bend);
}

/* A logarithm that is not 0: its size is high.low in Q32, times 2^exponent. high is normal. */
struct wide {
    uint32_t sign, high, low;
    int exponent;
};

HOT struct wide wide_of(int64_t q56)
{
    uint64_t size = (uint64_t)(q56 < 0 ? -q56 : q56);
    uint32_t high = (uint32_t)(size >> 32), low = (uint32_t)size;
    int shift = normalise(&high);
    return (struct wide){(uint32_t)(q56 >> 32) & SIGN, high | low >> (32 - shift), low << shift,
                         8 - shift};
}

/* ln(x) times a factor in Q31. */
static float scaled_logarithm(float x, uint32_t factor)
{
    uint32_t bits = bits_of(x);
    if (UNLIKELY(bits - SMALLEST >= INFINITE - SMALLEST)) {
        if (bits << 1 == 0) {
            return __keel_math_range_error(SIGN | INFINITE);
        }
        if (bits >= INFINITE) {
            return bits - SIGN <= INFINITE ? __keel_math_domain_error() : x;
        }
        bits = __keel_math_widen(bits);
    }
    if (UNLIKELY(bits == ONE)) {
        return 0;
    }
    struct wide ln = wide_of(logarithm(bits));
    return __keel_math_round_word(ln.sign, mul_high(ln.high, factor), ln.exponent + 1);
}

float FIXED(logf)(float x)
{
    return scaled_logarithm(x, 1u << 31);
}

float FIXED(log2f)(float x)
{
    return scaled_logarithm(x, LOG2_E);
}

float FIXED(log10f)(float x)
{
    return scaled_logarithm(x, LOG10_E);
}

enum parity { EVEN, ODD, FRACTION };

/* Of a float that is not 0. Infinity counts as even. */
static enum parity parity_of(uint32_t size)
{
    int exponent = exponent_of(size);
    if (exponent > 24) {
        return EVEN;
    }
    if (exponent < 1 || mantissa_of(size) << exponent) {
        return FRACTION;
    }
    return mantissa_of(size) << (exponent - 1) ? ODD : EVEN;
}

float FIXED(powf)(float x, float y)
{
    uint32_t base = bits_of(x), size = bits_of(y) & ~SIGN, sign = 0;
    if (UNLIKELY(size == 0 || base == ONE)) {
        return 1;
    }
    if (UNLIKELY(base - SMALLEST >= INFINITE - SMALLEST || size >= INFINITE)) {
        base &= ~SIGN;
        if (base > INFINITE || size > INFINITE) {
            return from_bits(INFINITE | QUIET);
        }
        enum parity parity = bits_of(x) & SIGN ? parity_of(size) : EVEN;
        sign = parity == ODD ? SIGN : 0;
        if (base == 0 || base == INFINITE || (size == INFINITE && base != ONE)) {
            if ((base > ONE) == bits_of(y) >> 31) {
                return from_bits(sign);
            }
            return base == 0 && size != INFINITE ? __keel_math_range_error(sign | INFINITE)
                                                 : from_bits(sign | INFINITE);
        }
        if (parity == FRACTION) {
            return __keel_math_domain_error();
        }
        if (base == ONE) {
            return from_bits(sign | ONE);
        }
        base = __keel_math_widen(base);
    }
    struct wide ln = wide_of(logarithm(base));
    uint32_t inverted = ln.sign ^ bits_of(y);
    uint64_t product = mul_wide(ln.high, mantissa_of(size)) + mul_high(ln.low, mantissa_of(size));
    int exponent = ln.exponent + exponent_of(size);
    /* The product is at least 1/4, so with a larger exponent the power is at least 128. */
    if (UNLIKELY(exponent > 8)) {
        return __keel_math_range_error(sign | (inverted & SIGN ? 0 : INFINITE));
    }
    if (UNLIKELY(exponent < -31)) {
        return from_bits(sign | ONE);
    }
    return natural_power(power_of((uint32_t)(product >> 32), (uint32_t)product, exponent), inverted,
                         sign);
}
