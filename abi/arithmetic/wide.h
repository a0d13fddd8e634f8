/* Lets one source serve both of the 32-bit instruction sets: Thumb-2 and ARMv4T's ARM. */
#pragma once

#include "abi/arithmetic/routine.h"

/* clang-format off */

#define SIGN 0x80000000

/* Shifts `value`, which is not 0, left until its top bit is set, and takes the distance from
 * `exponent`. Clobbers the flags. */
.macro normalise value, exponent, scratch
#if __ARM_ARCH == 4
    .irp distance, 16, 8, 4, 2, 1
    cmp     \value, #1 << (32 - \distance)
    lsllo   \value, #\distance
    sublo   \exponent, #\distance
    .endr
#else
    clz     \scratch, \value
    lsls    \value, \scratch
    subs    \exponent, \scratch
#endif
.endm

/* A short way forward. Keeps the carry. */
.macro branch_if_zero value, label
#if __ARM_ARCH == 4
    teq     \value, #0
    beq     \label
#else
    cbz     \value, \label
#endif
.endm

/* A float's 24 bits, from its word. Keeps the flags. */
.macro float_significand word
    bic     \word, #0xff000000
    orr     \word, #1 << 23
.endm

/* The top 21 of a double's 53 bits, from its high word. Keeps the flags. */
.macro double_significand high
#if __ARM_ARCH == 4
    bic     \high, #0xff000000
    bic     \high, #0x00e00000
#else
    ubfx    \high, \high, #0, #20
#endif
    orr     \high, #1 << 20
.endm

.macro double_exponent exponent, high
#if __ARM_ARCH == 4
    lsl     \exponent, \high, #1
    lsr     \exponent, #21
#else
    ubfx    \exponent, \high, #20, #11
#endif
.endm

/* Goes to `label` for the high word of an infinity or a NaN. Leaves it in r12, without its sign. */
.macro unless_finite high, label
    lsl     r12, \high, #1
    cmn     r12, #1 << 21
    bcs     \label
.endm

/* Sets the carry if `low` is to be rounded up: to nearest, and from a tie to even. `rest` holds
 * the bits below it. */
.macro carry_if_rounds_up low, rest, scratch
    lsrs    \scratch, \low, #1
    sbcs    \rest, \rest, #SIGN
.endm
