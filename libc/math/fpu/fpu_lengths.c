// lint: -mcpu=cortex-m4 -mfloat-abi=hard
/* hypotf and fmodf with an FPU. */
#include "libc/math/fpu/fpu.h"

REPLACEABLE float hypotf(float x, float y)
{
    uint32_t longer = size_of(x) > size_of(y) ? size_of(x) : size_of(y);
    uint32_t shorter = size_of(x) > size_of(y) ? size_of(y) : size_of(x);
    if (UNLIKELY(longer - POWER(-48) >= POWER(48) - POWER(-48))) {
        return FIXED(hypotf)(x, y);
    }
    /* Of two forms of the sum, this takes the one whose rounded square is the smaller. */
    float a = from_bits(longer), b = from_bits(shorter);
    if (UNLIKELY(longer - shorter < 1u << 23)) {
        return __builtin_sqrtf(fused(a + a, b, (a - b) * (a - b)));
    }
    return __builtin_sqrtf(fused(a, a, b * b));
}

REPLACEABLE float fmodf(float x, float y)
{
    uint32_t size = size_of(x), modulus = size_of(y);
    if (UNLIKELY(modulus - SMALLEST >= POWER(100) - SMALLEST || size >= modulus + (22u << 23))) {
        return FIXED(fmodf)(x, y);
    }
    if (size < modulus) {
        return x;
    }
    /* The quotient is right or, if it was rounded up, one too large. Both steps are exact. */
    float a = __builtin_fabsf(x), b = __builtin_fabsf(y);
    float rest = fused(-(float)(int32_t)(a / b), b, a);
    return with_sign_of(x, bits_of(rest) & SIGN ? rest + b : rest);
}
