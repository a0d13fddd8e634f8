#include "libc/math/fixed.h"

#include <errno.h>
#include <keel/float_abi.h>

/* Every link loads this member, so it carries the runtime's mark. A weak one would be claimed, and
 * would bring the soft-float member into every link. */
__asm__(".globl " KEEL_FLOAT_ABI_MARK "\n.set " KEEL_FLOAT_ABI_MARK ", 1");

uint64_t __keel_math_mul_wide(uint32_t a, uint32_t b)
{
    uint32_t low = (a & 0xffff) * (b & 0xffff);
    uint32_t first = (a >> 16) * (b & 0xffff) + (low >> 16);
    uint32_t second = (a & 0xffff) * (b >> 16) + (first & 0xffff);
    uint32_t high = (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16);
    return (uint64_t)high << 32 | a * b;
}

uint32_t __keel_math_mul_high(uint32_t a, uint32_t b)
{
    return (a >> 16) * (b >> 16) + ((a >> 16) * (b & 0xffff) >> 16) +
           ((a & 0xffff) * (b >> 16) >> 16);
}

uint32_t __keel_math_widen(uint32_t bits)
{
    if (bits >= SMALLEST) {
        return bits;
    }
    if (bits == 0) {
        return POWER(-320);
    }
    int shift = normalise(&bits);
    return (bits >> 8) + POWER(-119 - shift);
}

float __keel_math_round_word(uint32_t sign, uint32_t word, int exponent)
{
    exponent -= normalise(&word);
    return round_normal(sign, word, exponent);
}

float __keel_math_round(uint32_t sign, uint32_t word, int exponent)
{
    exponent -= normalise(&word);
    if (UNLIKELY(exponent > 128)) {
        return from_bits(sign | INFINITE);
    }
    if (UNLIKELY(exponent < -125)) {
        /* The 1 makes a tie go down, so that 2^-150 becomes 0. */
        word = exponent < -150 ? 0 : (word - 1) >> (-125 - exponent);
        exponent = -125;
    }
    return round_normal(sign, word, exponent);
}

float __keel_math_round_in_range(uint32_t sign, uint32_t word, int exponent)
{
    uint32_t bits = bits_of(__keel_math_round(sign, word, exponent));
    return (bits & ~SIGN) - 1 < INFINITE - 1 ? from_bits(bits) : __keel_math_range_error(bits);
}

float __keel_math_domain_error(void)
{
    errno = EDOM;
    return from_bits(INFINITE | QUIET);
}

float __keel_math_range_error(uint32_t bits)
{
    errno = ERANGE;
    return from_bits(bits);
}

uint32_t __keel_math_root(uint32_t x)
{
    uint32_t seed = 256u + __keel_math_reciprocal_roots[(x >> 25) - 32];
    uint32_t guess = (x >> 9) * seed;
    /* One step of Newton's method mends the guess and its reciprocal by the same factor, in Q31. */
    uint32_t factor = (3u << 30) - (guess >> 9) * seed;
    int32_t inverse = (int32_t)(seed * (factor >> 10) >> 14);
    uint32_t high = (guess >> 15) * (factor >> 16) >> 15;
    int32_t rest = (int32_t)(x - high * high);
    return (high << 16) + (uint32_t)((rest >> 4) * inverse >> 12);
}
