/* Float arithmetic for what the fast routines pass on: any operands but two zeros to add.
 * Not C, which takes twice the flash.
 * In: r0 and r1 = the operands, r2 = ADD, MULTIPLY or DIVIDE. Clobbers r1-r3 and the flags. */
#include "abi/arithmetic/routine.h"

thumb_everywhere

/* From a word without its sign to twice its significand, and its exponent less 1. A subnormal
 * has the exponent 1 too, and no leading bit. */
.macro split value, exponent
    lsrs    \exponent, \value, #24
    beq     1f
    subs    \exponent, #1
1:  lsls    r0, \exponent, #24
    subs    \value, r0
.endm

/* Shifts `value`, which is not 0, left until its bit `top` is set. Two strides keep the worst case
 * short. */
.macro normalise value, exponent, top, scratch
    .irp stride, 5, 1
    b       2f
1:  subs    \exponent, #\stride
    lsls    \value, #\stride
2:  lsrs    \scratch, \value, #\top + 1 - \stride
    beq     1b
    .endr
.endm

/* r0 = base + (r0 >> distance), to nearest and from a tie to even. Clobbers `base` too. */
.macro shift_and_round distance, base, scratch
    movs    \scratch, r0
    lsrs    r0, \distance
    adcs    r0, \base
    movs    \base, #33
    subs    \base, \distance
    lsls    \scratch, \base
    bcc     4f
    bne     4f
    movs    \scratch, #1
    bics    r0, \scratch
4:
.endm

routine __keel_float_general, globl
    save    r4, r5, r6
    movs    r6, r2
    lsls    r2, r0, #1
    lsls    r3, r1, #1
    eors    r1, r0
    movs    r5, #0xff
    lsls    r5, #24
    cmp     r2, r5
    bhi     .Lquieten
    cmp     r3, r5
    bhi     .Lquieten_right
    movs    r4, r3
    cmp     r6, #MULTIPLY
    blo     .Lorder

    /* A divisor of 0 acts as a factor of infinity, and the reverse. r1 has the result's sign. */
    beq     1f
    subs    r4, r5, r3
1:  movs    r0, #0
    cmp     r2, r5
    beq     .Linfinite_factor
    cmp     r4, r5
    beq     .Linfinite_factor
    cmp     r2, #0
    beq     .Lsign
    cmp     r4, #0
    bne     .Lsplit
    b       .Lsign

.Linfinite_factor:
    cmp     r2, #0
    beq     .Lquieten
    cmp     r4, #0
    beq     .Lquieten
.Linfinite:
    movs    r0, #0xff
    lsls    r0, #23
.Lsign:
    lsrs    r1, #31
    lsls    r1, #31
    orrs    r0, r1
.Ldone:
    return  r4, r5, r6

.Lquieten_right:
    eors    r0, r1
.Lquieten:
    lsrs    r5, #1
    orrs    r0, r5
    lsrs    r5, #1
    orrs    r0, r5
    b       .Ldone

    /* The larger term goes first, and gives its sign. r6 becomes -1 if the other's differs. */
.Lorder:
    asrs    r6, r1, #31
    cmp     r2, r3
    bhi     2f
    blo     1f
    cmp     r1, #0
    beq     2f
    movs    r0, #0
    cmp     r2, r5
    beq     .Lquieten
    b       .Ldone
1:  eors    r0, r1
    movs    r3, r2
    movs    r2, r4
2:  cmp     r2, r5
    beq     .Ldone
    movs    r1, r0

    /* Each operation leaves its result in r0, whose top bit has the exponent r4 + 1. */
.Lsplit:
    split   r2, r4
    split   r3, r5
    cmp     r6, #MULTIPLY
    bge     .Lscale
    subs    r5, r4, r5
    adds    r4, #1
    lsls    r2, #6
    lsls    r3, #6
    movs    r0, r3
    lsrs    r0, r5
    rors    r3, r5
    cmp     r3, r0
    beq     1f
    movs    r3, #1
    orrs    r0, r3
1:  eors    r0, r6
    subs    r0, r6
    adds    r0, r2
    b       .Lpack

.Lscale:
    normalise r2, r4, 24, r0
    normalise r3, r5, 24, r0
    lsrs    r2, #1
    cmp     r6, #MULTIPLY
    beq     .Lmultiply
    subs    r4, r5
    adds    r4, #126
    movs    r0, #1 << (32 - 26)
1:  lsls    r2, #1
    cmp     r2, r3
    bcc     2f
    subs    r2, r3
2:  adcs    r0, r0
    bcc     1b
    lsls    r0, #6
    cmp     r2, #0
    b       .Lsticky

.Lmultiply:
    adds    r4, r5
    subs    r4, #125
    lsrs    r3, #1
    movs    r6, r2
    muls    r6, r3
1:  lsls    r5, r3, #24
    lsrs    r5, #24
    muls    r5, r2
    lsrs    r0, #8
    adds    r0, r5
    lsrs    r3, #8
    bne     1b
    lsls    r6, #16

    /* The last bit stands for any that were lost, which is all that rounding needs. */
.Lsticky:
    beq     .Lpack
    movs    r2, #1
    orrs    r0, r2
.Lpack:
    normalise r0, r4, 31, r2
    cmp     r4, #254
    bge     .Linfinite
    movs    r3, #8
    cmp     r4, #0
    bge     3f
    subs    r3, r4
    movs    r4, #0
3:  lsls    r4, #23
    shift_and_round r3, r4, r2
    b       .Lsign
end_routine __keel_float_general

/* __aeabi_f2d for an exponent of 0 or 255. */
routine __keel_widen, globl
    lsrs    r1, r0, #31
    lsls    r1, #31
    lsls    r0, #9
    bcs     .Lnot_finite
    beq     3f
    movs    r2, #896 / 4
    lsls    r2, #2
    adds    r2, #1
1:  subs    r2, #1
    lsls    r0, #1
    bcc     1b
    lsls    r2, #20
2:  orrs    r1, r2
    lsrs    r2, r0, #12
    orrs    r1, r2
    lsls    r0, #20
3:  bx      lr

    /* The exponent's 11 ones, and for a NaN the quiet bit after them. */
.Lnot_finite:
    subs    r3, r0, #1
    movs    r2, #1
    mvns    r2, r2
    bcc     4f
    adds    r2, #1
4:  lsls    r2, #20
    lsrs    r2, #1
    b       2b
end_routine __keel_widen

/* __aeabi_d2f for a magnitude outside the range of normal floats. */
routine __keel_narrow, globl
    lsls    r2, r1, #1
    beq     .Lvanishes
    lsrs    r3, r0, #21
    lsls    r0, #11
    beq     1f
    movs    r0, #1
1:  orrs    r0, r3
    lsls    r3, r1, #11
    orrs    r0, r3
    movs    r3, #1
    lsls    r3, #31
    ands    r1, r3
    asrs    r2, #21
    bmi     .Llarge

    /* A subnormal's last bit is worth 2^-149. */
    orrs    r0, r3
    movs    r3, #(1023 - 149 + 30) / 4
    lsls    r3, #2
    subs    r2, r3, r2
    adds    r2, #1
    cmp     r2, #32
    bls     2f
.Lvanishes:
    movs    r0, r1
    bx      lr
2:  shift_and_round r2, r1, r3
    bx      lr

.Llarge:
    adds    r2, #1
    bne     3f
    lsls    r0, #1
    beq     3f
    orrs    r0, r3
    lsrs    r0, #9
    orrs    r1, r0
3:  movs    r0, #0xff
    lsls    r0, #23
    orrs    r0, r1
    bx      lr
end_routine __keel_narrow
