/* Steps that several of ARMv6-M's routines take. */
#pragma once

#include "abi/arithmetic/routine.h"

/* clang-format off */

/* Shifts `value`, which is not 0, left until its top bit is set, and takes the distance from
 * `exponent`. */
.macro normalise value, exponent, scratch
    .irp distance, 16, 8, 4, 2, 1
    lsrs    \scratch, \value, #32 - \distance
    bne     .Lkept\@_\distance
    lsls    \value, #\distance
    subs    \exponent, #\distance
.Lkept\@_\distance:
    .endr
.endm

/* Gives at most 2^39 / `divisor`, which has 24 bits, and within 2^-13 of that: one step of Newton's
 * method from `reciprocals`, which must lie at `table`, aligned and at least 64 bytes ahead. */
.macro short_reciprocal result, divisor, scratch, table
    lsrs    \result, \divisor, #17
    adr     \scratch, \table - 64
    ldrb    \result, [\scratch, \result]
    negs    \scratch, \result
    muls    \scratch, \divisor
    lsrs    \scratch, #8
    muls    \result, \scratch
    lsrs    \result, #15
.endm

/* The top 21 of a double's 53 bits, from its high word. `one` holds 1 << 20. */
.macro double_significand high, one
    lsls    \high, #12
    lsrs    \high, #12
    adds    \high, \one
.endm
