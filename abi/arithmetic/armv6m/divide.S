/* 32-bit division. Not C: the ABI returns the quotient in r0 and the remainder in r1.
 * Clobbers r2, r3, r12 and the flags. */
#include "abi/arithmetic/armv6m/narrow.h"

/* Takes r4 times the divisor from the remainder. */
.macro take
    add     r12, r4
    muls    r4, r1
    subs    r0, r4
.endm

routine __aeabi_uidivmod
    lsrs    r2, r0, #2
    cmp     r2, r1
    bhs     .Lestimate
    movs    r2, #0
    subs    r0, r1
    blo     2f
1:  adds    r2, #1
    subs    r0, r1
    bhs     1b
2:  adds    r1, r0
    movs    r0, r2
    bx      lr

    /* __aeabi_idiv0 is given 0 for 0 / 0, and else the largest quotient. */
.Lzero:
    negs    r0, r0
    sbcs    r0, r0
    leave_for __aeabi_idiv0

    /* r2 >> (r3 + 8) is a little under the divisor's reciprocal, so each round of multiplying by it
     * takes five bits or more from the remainder. */
.Lestimate:
    movs    r2, r1
    beq     .Lzero
    save    r4
    movs    r3, #31
    normalise r2, r3, r4
    lsrs    r2, #25
    adr     r4, .Lreciprocals - 64
    ldrb    r2, [r4, r2]
    movs    r4, #0
    mov     r12, r4
    lsrs    r4, r0, #24
    beq     4f
3:  lsrs    r4, r0, #8
    muls    r4, r2
    lsrs    r4, r3
    beq     7f
    take
    lsrs    r4, r0, #24
    bne     3b
4:  adds    r3, #8
    movs    r4, r0
    muls    r4, r2
    lsrs    r4, r3
5:  take
    movs    r4, r0
    muls    r4, r2
    lsrs    r4, r3
    bne     5b

7:  subs    r1, r0, r1
    bhs     8f
    movs    r1, r0
8:  mov     r0, r12
    adcs    r0, r4
    return  r4

    .balign 4
.Lreciprocals:
    .set .Lindex, 65
    .rept 64
    .byte (1 << 14) / .Lindex
    .set .Lindex, .Lindex + 1
    .endr
    alias   __aeabi_uidiv, __aeabi_uidivmod
end_routine __aeabi_uidivmod, __udivsi3

routine __aeabi_idivmod
    save    r4, r5, r6
    asrs    r4, r0, #31
    asrs    r5, r1, #31
    negate_if r5, r1
    beq     1f
    negate_if r4, r0
    bl      __aeabi_uidivmod
    eors    r5, r4
    negate_if r5, r0
    negate_if r4, r1
    return  r4, r5, r6

1:  cmp     r0, #0
    beq     2f
    mvns    r0, r1
    lsrs    r0, #1
    eors    r0, r4
2:  bl      __aeabi_idiv0
    return  r4, r5, r6
    alias   __aeabi_idiv, __aeabi_idivmod
end_routine __aeabi_idivmod, __divsi3
