/* All that the math functions need of a core. Only mul_high's result depends on which it is. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "crt/runtime.h"
#include "libc/math/constants.h"

/* Inlined for speed, and left to the compiler under --small. */
#if KEEL_SMALL
#define HOT static inline
#else
#define HOT INLINE
#endif

/* What the core has. The tests set these on the host. */
#ifndef HAS_LONG_MULTIPLY
#if defined __thumb__ && !defined __thumb2__
#define HAS_LONG_MULTIPLY 0
#else
#define HAS_LONG_MULTIPLY 1
#endif
#ifdef __thumb2__
#define HAS_LEADING_ZEROS 1
#else
#define HAS_LEADING_ZEROS 0
#endif
#ifdef __ARM_FP
#define HAS_FPU        1
#define HAS_DOUBLE_FPU (__ARM_FP & 8)
#else
#define HAS_FPU        0
#define HAS_DOUBLE_FPU 0
#endif
#endif

/* The result of an instruction that only an FPv5 has, in which %1 and %2 are the operands. The
 * build says whether this is one, since the compiler does not. */
#ifdef KEEL_FPV5
#define HAS_FPV5 1
#define FPV5(instruction, a, b)                                                                    \
    __extension__({                                                                                \
        float result;                                                                              \
        __asm__(instruction : "=t"(result) : "t"(a), "t"(b));                                      \
        result;                                                                                    \
    })
#else
#define HAS_FPV5                0
#define FPV5(instruction, a, b) (a)
#endif

uint64_t __keel_math_mul_wide(uint32_t a, uint32_t b);
uint32_t __keel_math_mul_high(uint32_t a, uint32_t b);

INLINE uint64_t mul_wide(uint32_t a, uint32_t b)
{
    return HAS_LONG_MULTIPLY ? (uint64_t)a * b : __keel_math_mul_wide(a, b);
}

/* The high word of a * b. It may be up to 2 short on a core with no long multiply. */
INLINE uint32_t mul_high(uint32_t a, uint32_t b)
{
    return HAS_LONG_MULTIPLY ? (uint32_t)(mul_wide(a, b) >> 32) : __keel_math_mul_high(a, b);
}

/* mul_high in one plain multiply, for terms that need few bits. Each operand first loses as many
 * low bits as is said, and what is left of their product must fit in a word. */
INLINE uint32_t mul_rough(uint32_t a, int a_loses, uint32_t b, int b_loses)
{
    return (a >> a_loses) * (b >> b_loses) >> (32 - a_loses - b_loses);
}

/* Shifts a word that is not 0 until its top bit is set, and returns by how much. */
HOT int normalise(uint32_t *word)
{
    int count = 0;
    if (HAS_LEADING_ZEROS) {
        count = __builtin_clz(*word);
        *word <<= count;
        return count;
    }
    for (; UNLIKELY(*word >> 28 == 0); count += 4) {
        *word <<= 4;
    }
    int rest = __keel_math_leading_zeros[*word >> 28];
    *word <<= rest;
    return count + rest;
}
