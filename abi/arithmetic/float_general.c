/* Float arithmetic for the operands that the assembly passes on. */
#include "abi/arithmetic/single.h"

#include "abi/arithmetic/ieee.h"

bits __keel_float_add(bits left, bits right)
{
    return add(left, right);
}

bits __keel_float_multiply(bits left, bits right)
{
    return scale(left, right, false);
}

bits __keel_float_divide(bits left, bits right)
{
    return scale(left, right, true);
}

enum { DOUBLE_BIAS = 1023, DOUBLE_LIMIT = 2047, EXTRA_WIDTH = 52 - FRACTION_WIDTH };

/* For an exponent of 0 or EXPONENT_LIMIT. */
uint64_t __keel_widen(bits value)
{
    bits high = value & SIGN;
    int exponent = DOUBLE_LIMIT;
    if (value == high) {
        return (uint64_t)high << 32;
    }
    if (exponent_of(value) == 0) {
        for (exponent = DOUBLE_BIAS - BIAS + 1; !(value & ONE); exponent--) {
            value <<= 1;
        }
    } else if (is_nan(value)) {
        value |= QUIET;
    }
    high |= (bits)exponent << 20 | (value & (ONE - 1)) >> (32 - EXTRA_WIDTH);
    return (uint64_t)high << 32 | value << EXTRA_WIDTH;
}

bits __keel_narrow(bits low, bits high)
{
    int exponent = (int)(high << 1 >> 21);
    bits significand = SIGN | high << 11 | low >> 21 | (low << 11 != 0);
    if (exponent == DOUBLE_LIMIT && significand != SIGN) {
        return (high & SIGN) | INFINITE | QUIET | significand >> EXPONENT_WIDTH;
    }
    return (high & SIGN) | (exponent ? pack(significand, exponent - DOUBLE_BIAS + BIAS) : 0);
}
