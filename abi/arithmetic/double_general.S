/* Double arithmetic for the rare operands, in the steps of float_general.S. Not C, which takes twice
 * the flash and five times the stack.
 * In: r1:r0 and r3:r2 = the operands, r4 = ADD, MULTIPLY or DIVIDE. Clobbers r2, r3, r12, flags. */
#include "abi/arithmetic/routine.h"

thumb_everywhere

/* One word that sorts zeros, finite numbers, infinities and NaNs as the magnitude does. */
.macro summarise summary, low, high
    movs    \summary, \high
    cmp     \low, #1
    adcs    \summary, \summary
.endm

/* From a high word to the top of its significand, and its exponent less 1. */
.macro split high, exponent
    lsls    \high, #1
    lsrs    \exponent, \high, #21
    beq     1f
    subs    \exponent, #1
1:  lsls    r7, \exponent, #21
    subs    \high, r7
    lsrs    \high, #1
.endm

.macro shift_left low, high, distance
    lsls    \high, #\distance
    lsrs    r7, \low, #32 - \distance
    orrs    \high, r7
    lsls    \low, #\distance
.endm

/* Shifts a value other than 0 left until bit `top` of its high word is set. */
.macro normalise low, high, exponent, top
    b       2f
1:  subs    \exponent, #8
    shift_left \low, \high, 8
2:  lsrs    r7, \high, #\top + 1 - 8
    beq     1b
    b       4f
3:  subs    \exponent, #1
    adds    \low, \low
    adcs    \high, \high
4:  lsrs    r7, \high, #\top
    beq     3b
.endm

.macro shift_right low, high, distance
    lsrs    \low, #\distance
    lsls    r7, \high, #32 - \distance
    orrs    \low, r7
    lsrs    \high, #\distance
.endm

/* The saved r3 makes way for the result's sign. */
routine __keel_double_general, globl
    save    r3, r4, r5, r6, r7
    summarise r6, r0, r1
    summarise r5, r2, r3
    ldr     r7, =0x7ff << 21
    cmp     r6, r7
    bhi     .Lquieten
    cmp     r5, r7
    bhi     .Lquieten_right
    cmp     r4, #MULTIPLY
    blo     .Lorder

    beq     1f
    subs    r5, r7, r5
1:  eors    r3, r1
    str     r3, [sp]
    eors    r3, r1
    cmp     r6, r7
    beq     .Linfinite_factor
    cmp     r5, r7
    beq     .Linfinite_factor
    cmp     r6, #0
    beq     2f
    cmp     r5, #0
    bne     .Lsplit
2:  movs    r0, #0
    movs    r1, #0
    b       .Lsign

.Linfinite_factor:
    cmp     r6, #0
    beq     .Linvalid
    cmp     r5, #0
    beq     .Linvalid
    b       .Linfinite
.Linvalid:
    movs    r2, #0
    movs    r3, #0
.Lquieten_right:
    movs    r0, r2
    movs    r1, r3
.Lquieten:
    lsrs    r7, #1
    orrs    r1, r7
    lsrs    r7, #1
    orrs    r1, r7
    b       .Ldone

    /* The larger term goes second, and gives its sign. r4 becomes -1 if the other's differs. */
.Lorder:
    movs    r4, r1
    eors    r4, r3
    asrs    r4, #31
    cmp     r5, r6
    bne     1f
    cmp     r2, r0
    bne     1f
    cmp     r4, #0
    beq     2f
    cmp     r5, r7
    beq     .Linvalid
    movs    r0, #0
    movs    r1, #0
    b       .Ldone
1:  bhi     2f
    movs    r5, r0
    movs    r0, r2
    movs    r2, r5
    movs    r5, r1
    movs    r1, r3
    movs    r3, r5
    movs    r5, r6
2:  str     r3, [sp]
    cmp     r5, r7
    bne     .Lsplit
    b       .Linfinite

    /* Each operation leaves its result in r1:r0, whose top bit has the exponent r5 + 1. */
.Lsplit:
    split   r1, r6
    split   r3, r5
    cmp     r4, #MULTIPLY
    bge     .Lscale
    shift_left r0, r1, 10
    shift_left r2, r3, 10
    subs    r6, r5, r6
    adds    r5, #1
    bl      shift_sticky
    eors    r0, r4
    eors    r1, r4
    lsrs    r4, #1
    adcs    r0, r2
    adcs    r1, r3
    b       .Lpack

.Lscale:
    normalise r0, r1, r6, 20
    normalise r2, r3, r5, 20
    ldr     r7, =1022
    cmp     r4, #MULTIPLY
    beq     .Lmultiply

    /* The quotient grows in r7:r6, until its marker falls off the top. */
    subs    r5, r6, r5
    adds    r5, r7
    movs    r7, #0
    movs    r6, #1
    lsls    r6, #64 - 55
1:  cmp     r1, r3
    bne     2f
    cmp     r0, r2
2:  bcc     3f
    subs    r0, r2
    sbcs    r1, r3
3:  adcs    r6, r6
    adcs    r7, r7
    bcs     4f
    adds    r0, r0
    adcs    r1, r1
    b       1b
4:  orrs    r0, r1
    movs    r4, r0
    movs    r0, r6
    movs    r1, r7
    shift_left r0, r1, 9
    b       .Lsticky

    /* r12:lr times each 11 bits of r3:r2 in turn. r4 gathers the bits that fall off. */
.Lmultiply:
    adds    r5, r6
    subs    r5, r7
    adds    r5, #3
    mov     lr, r0
    mov     r12, r1
    movs    r0, #0
    movs    r1, #0
    movs    r4, #0
1:  lsls    r7, r0, #21
    orrs    r4, r7
    shift_right r0, r1, 11
    lsls    r6, r2, #21
    lsrs    r6, #21
    mov     r7, r12
    muls    r7, r6
    adds    r1, r7
    mov     r7, lr
    lsls    r7, #16
    lsrs    r7, #16
    muls    r7, r6
    adds    r0, r7
    bcc     2f
    adds    r1, #1
2:  mov     r7, lr
    lsrs    r7, #16
    muls    r6, r7
    lsls    r7, r6, #16
    lsrs    r6, #16
    adds    r0, r7
    adcs    r1, r6
    shift_right r2, r3, 11
    cmp     r2, #0
    bne     1b
    cmp     r3, #0
    bne     1b

.Lsticky:
    cmp     r4, #0
    beq     .Lpack
    movs    r7, #1
    orrs    r0, r7
.Lpack:
    normalise r0, r1, r5, 31
    adds    r7, r5, #2
    asrs    r7, #11
    cmp     r7, #0
    bgt     .Linfinite

    /* Keep two bits to round by, and add what carries them over unless they tie on an even one. */
    movs    r6, #9
    cmp     r5, #0
    bge     3f
    subs    r6, r5
    movs    r5, #0
3:  bl      shift_sticky
    movs    r7, #1
    lsrs    r6, r0, #3
    adcs    r0, r7
    bcc     4f
    adds    r1, #1
4:  shift_right r0, r1, 2
    lsls    r5, #20
    adds    r1, r5
    b       .Lsign

.Linfinite:
    movs    r0, #0
    ldr     r1, =0x7ff << 21
    lsrs    r1, #1
.Lsign:
    ldr     r7, [sp]
    lsrs    r7, #31
    lsls    r7, #31
    orrs    r1, r7
.Ldone:
    return  r3, r4, r5, r6, r7
end_routine __keel_double_general

/* r1:r0 >>= r6, with the last bit set if any fell off. Clobbers r6, r7 and the flags. */
routine shift_sticky, local
    cmp     r6, #63
    bls     2f
    movs    r6, #32
1:  subs    r7, r0, #1
    sbcs    r0, r7
    orrs    r0, r1
    movs    r1, #0
2:  subs    r6, #32
    bhs     1b
    adds    r6, #32
    movs    r7, r0
    rors    r7, r6
    lsrs    r0, r6
    cmp     r7, r0
    beq     3f
    movs    r7, #1
    orrs    r0, r7
3:  movs    r7, r1
    rors    r7, r6
    lsrs    r1, r6
    eors    r7, r1
    orrs    r0, r7
    bx      lr
end_routine shift_sticky
