/* Divisions and wide products. A core with no instruction for them would otherwise call a general
 * routine, which is both larger and slower. */
#pragma once

#include <stdbool.h>

#include "crt/opaque.h"
#include "crt/runtime.h"

#ifdef __ARM_FEATURE_IDIV
#define CORE_DIVIDES true
#else
#define CORE_DIVIDES false
#endif

#if defined(__thumb__) && !defined(__thumb2__)
#define CORE_MULTIPLIES_WIDE false
#else
#define CORE_MULTIPLIES_WIDE true
#endif

#ifdef __ARM_FEATURE_CLZ
#define CORE_COUNTS_ZEROS true
#else
#define CORE_COUNTS_ZEROS false
#endif

INLINE uint32_t divide_by_10(uint32_t n)
{
    if (CORE_MULTIPLIES_WIDE) {
        return (uint32_t)((uint64_t)n * OPAQUE(0xcccccccd) >> 35);
    }
    /* The shifts multiply by 0.8. Their truncation leaves the quotient at most one too low. */
    uint32_t quotient = (n >> 1) + (n >> 2);
    quotient += quotient >> 4;
    quotient += quotient >> 8;
    quotient = (quotient + (quotient >> 16)) >> 3;
    return quotient + ((n - quotient * 10 + 6) >> 4);
}

/* For `n` below 4,096 and a `base` of 2, 8, 10 or 16. */
INLINE uint32_t divide_short(uint32_t n, uint32_t base)
{
    if (CORE_DIVIDES) {
        return n / base;
    }
    return base == 10 ? n * 6554 >> 16 : n >> (base == 2 ? 1 : base / 8 + 2);
}

/* For `n` below 10,000 * 2^16. */
INLINE uint32_t divide_by_10000(uint32_t n)
{
    if (CORE_DIVIDES) {
        return n / 10000;
    }
    /* The factor is 2^29 / 10,000. The estimate is at most one too low. */
    uint32_t quotient = (n >> 13) * 53687 >> 16;
    return quotient + ((9999 - (n - quotient * 10000)) >> 31);
}

/* For an `n` that is not 0. */
INLINE int leading_zeros(uint32_t n)
{
    if (CORE_COUNTS_ZEROS) {
        return __builtin_clz(n);
    }
    int count = 0;
    for (; !(n >> 27); n <<= 5) {
        count += 5;
    }
    for (; !(n >> 31); n <<= 1) {
        count++;
    }
    return count;
}

/* Returns n * base + digit modulo 2^64, for a `base` and a `digit` below 2^16. */
INLINE uint64_t append_digit(uint64_t n, uint32_t base, uint32_t digit)
{
    if (CORE_MULTIPLIES_WIDE) {
        return n * base + digit;
    }
    uint32_t low = (uint16_t)n * base + digit;
    uint32_t middle = ((uint32_t)n >> 16) * base + (low >> 16);
    uint32_t high = (uint32_t)(n >> 32) * base + (middle >> 16);
    return (uint64_t)high << 32 | middle << 16 | (uint16_t)low;
}

/* Returns a * b + c. */
static inline uint64_t multiply_add(uint32_t a, uint32_t b, uint32_t c)
{
    if (CORE_MULTIPLIES_WIDE) {
        return (uint64_t)a * b + c;
    }
    /* Half of a short number is zero. */
    if (!a || !b) {
        return c;
    }
    uint32_t low = (a & 0xffff) * (b & 0xffff) + (c & 0xffff);
    uint32_t middle = (a >> 16) * (b & 0xffff) + (c >> 16) + (low >> 16);
    uint32_t other = (a & 0xffff) * (b >> 16) + (middle & 0xffff);
    uint32_t high = (a >> 16) * (b >> 16) + (middle >> 16) + (other >> 16);
    return (uint64_t)high << 32 | other << 16 | (uint16_t)low;
}
