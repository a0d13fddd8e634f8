/* The steps of floating-point division that differ between ARMv7-M, which has udiv, and ARM7.
 *
 * A quotient is found in two digits. The first is too small by a little, which its exact remainder
 * hands on to the second. That leaves one of two neighbours, and the last remainder picks the
 * nearer. No quotient of two significands is a tie. */
#pragma once

#include "abi/arithmetic/wide.h"

/* clang-format off */

#if __ARM_ARCH == 4

.macro quotient_table
9:  reciprocals
.endm

/* Gives at most 2^39 / `divisor`, which has 24 bits, and within 2^-13 of that. */
.macro short_reciprocal result, divisor, scratch
    adr     \scratch, 9f - 64
    ldrb    \scratch, [\scratch, \divisor, lsr #17]
    mul     \result, \divisor, \scratch
    neg     \result, \result
    lsr     \result, #8
    mul     \result, \scratch, \result
    lsr     \result, #15
.endm

/* r0 = (r3 << 23) + (r2 << 23) / r1, rounded, for r1 <= r2 < 2 * r1. The 3 centres the error of
 * the second digit. */
.macro add_float_quotient
    lsl     r0, r3, #23
    short_reciprocal r12, r1, r3
    lsr     r3, r2, #8
    mul     r3, r12, r3
    lsr     r3, #19
    add     r0, r0, r3, lsl #11
    mul     r3, r1, r3
    rsb     r2, r3, r2, lsl #12
    lsr     r3, r2, #9
    add     r3, #3
    mul     r3, r12, r3
    lsr     r3, #19
    add     r0, r3
    mul     r3, r1, r3
    rsb     r2, r3, r2, lsl #11
    sub     r2, r1, r2, lsl #1
    add     r0, r0, r2, lsr #31
.endm

.macro rough_reciprocal result, divisor, scratch, other_scratch
    lsr     \other_scratch, \divisor, #8
    short_reciprocal \result, \other_scratch, \scratch
    lsl     \result, #16
    refine_reciprocal \result, \divisor, \scratch, \other_scratch
.endm

#else

.macro quotient_table
.endm

/* r0 = (r3 << 23) + (r2 << 23) / r1, rounded, for r1 <= r2 < 2 * r1. */
.macro add_float_quotient
    lsls    r0, r3, #23
    lsls    r2, #7
    lsrs    r3, r1, #5
    add     r12, r3, #1
    lsls    r1, #6
    udiv    r3, r2, r12
    add     r0, r0, r3, lsl #11
    muls    r3, r1
    rsb     r2, r3, r2, lsl #11
    udiv    r3, r2, r12
    add     r0, r3
    muls    r3, r1
    rsb     r2, r3, r2, lsl #11
    cmp     r2, r1, lsr #1
    adc     r0, #0
.endm

.macro rough_reciprocal result, divisor, scratch, other_scratch
    lsr     \scratch, \divisor, #15
    add     \scratch, #1
    mov     \result, #-1
    udiv    \result, \result, \scratch
    lsl     \result, #16
.endm

#endif

/* One step of Newton's method towards 2^63 / `divisor`, whose top bit is set. */
.macro refine_reciprocal result, divisor, scratch, other_scratch
    umull   \other_scratch, \scratch, \result, \divisor
    mvn     \scratch, \scratch
    umull   \other_scratch, \scratch, \result, \scratch
    lsl     \result, \scratch, #1
.endm
