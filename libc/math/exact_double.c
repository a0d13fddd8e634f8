/* floor, ceil and fmod. newlib's take three times the flash, and its first two add in software. */
#include "libc/math/double.h"

/* The next whole number away from 0 if the sign bit is `away`, and otherwise towards it. */
INLINE double cut(double x, uint32_t away)
{
    uint64_t bits = double_bits_of(x);
    uint32_t high = (uint32_t)(bits >> 32), low = (uint32_t)bits, sign = high & SIGN;
    int whole = (int)(high << 1 >> 21) - 1023;
    if (whole < 0) {
        high = sign == away && (high << 1 | low) ? sign | (uint32_t)(DOUBLE_ONE >> 32) : sign;
        return double_from_bits((uint64_t)high << 32);
    }
    if (UNLIKELY(whole >= 52)) {
        return x;
    }
    uint64_t fraction =
        whole < 20 ? (uint64_t)(0xfffffu >> whole) << 32 | UINT32_MAX : UINT32_MAX >> (whole - 20);
    return double_from_bits((sign == away ? bits + fraction : bits) & ~fraction);
}

REPLACEABLE double floor(double x)
{
    return cut(x, SIGN);
}

REPLACEABLE double ceil(double x)
{
    return cut(x, 0);
}

/* Leaves the mantissa of a finite size, and returns its exponent's field. That is 1 for a subnormal
 * number too. */
INLINE int unpack(uint64_t *size)
{
    int field = (int)(*size >> 52);
    field += !field;
    *size -= (uint64_t)(field - 1) << 52;
    return field;
}

REPLACEABLE double fmod(double x, double y)
{
    uint64_t sign = double_bits_of(x) & DOUBLE_SIGN;
    uint64_t rest = double_bits_of(x) - sign, divisor = double_bits_of(y) & ~DOUBLE_SIGN;
    if (rest < divisor) {
        return divisor > DOUBLE_INFINITE ? y : x;
    }
    if (UNLIKELY(divisor == 0 || rest >= DOUBLE_INFINITE)) {
        if (divisor == 0 && rest <= DOUBLE_INFINITE) {
            __keel_math_domain_error();
        }
        return NAN;
    }
    int field = unpack(&divisor), gap = unpack(&rest) - field;
    /* Long division, a bit at a time. Only a subnormal divisor has to be shifted up for it. */
    int shift = 0;
    for (; UNLIKELY(divisor < DOUBLE_SMALLEST); shift++) {
        divisor <<= 1;
    }
    for (gap += shift;; rest <<= 1) {
        if (rest >= divisor) {
            rest -= divisor;
        }
        if (!gap--) {
            break;
        }
    }
    if (!rest) {
        return double_from_bits(sign);
    }
    while (UNLIKELY(shift--)) {
        rest >>= 1;
    }
    for (; rest < DOUBLE_SMALLEST && field > 1; field--) {
        rest <<= 1;
    }
    return double_from_bits(sign + rest + ((uint64_t)(field - 1) << 52));
}
