/* Double division, in five short digits. Each is too small by less than 2, which its exact
 * remainder hands on to the next. Not C: carries join the words.
 * Clobbers r2, r3, r12 and the flags. */
#include "abi/arithmetic/armv6m/narrow.h"

/* Finds the next `width` bits from the remainder r1:r0 and the reciprocal r7, and has `keep` take
 * them from r4. The divisor is r3, and the halves r6 and r2. */
.macro digit width, keep:vararg
    lsrs    r4, r1, #5
    muls    r4, r7
    lsrs    r4, #31 - \width
    \keep
    lsls    r1, #\width
    lsrs    r5, r0, #32 - \width
    orrs    r1, r5
    lsls    r0, #\width
    movs    r5, r2
    muls    r5, r4
    subs    r0, r5
    movs    r5, r3
    muls    r5, r4
    sbcs    r1, r5
    muls    r4, r6
    lsls    r5, r4, #16
    lsrs    r4, #16
    subs    r0, r5
    sbcs    r1, r4
.endm

.macro place operation, register, distance
    lsls    r5, r4, #\distance
    \operation \register, r5
.endm

routine __aeabi_ddiv
    save    r3, r4, r5, r6, r7
    /* As in ../float_divide.S, for a divisor and a result within 2^+-512. */
    movs    r5, #1
    lsls    r5, #9
    lsrs    r4, r3, #20
    subs    r4, r5
    lsrs    r6, r1, #20
    subs    r6, r4
    orrs    r4, r6
    lsls    r4, #21
    bgt     2f

    /* A dividend of zero is common enough to be answered here. */
    lsls    r4, r1, #1
    orrs    r4, r0
    bne     1f
    lsrs    r4, r3, #20
    adds    r4, #1
    lsls    r4, #21
    lsrs    r4, #22
    beq     1f
    eors    r1, r3
    lsrs    r1, #31
    lsls    r1, #31
    return  r3, r4, r5, r6, r7
1:  movs    r4, #DIVIDE
    bl      __keel_double_general
    return  r3, r4, r5, r6, r7

2:  adds    r6, r5
    lsls    r5, #11
    double_significand r1, r5
    double_significand r3, r5
    cmp     r0, r2
    movs    r4, r1
    sbcs    r4, r3
    bcs     3f
    adds    r0, r0
    adcs    r1, r1
    subs    r6, #1
3:  str     r6, [sp]

    lsls    r4, r3, #3
    lsrs    r5, r2, #29
    orrs    r4, r5
    short_reciprocal r7, r4, r5, .Lreciprocals
    subs    r7, #1
    lsrs    r6, r2, #16
    uxth    r2, r2

    /* The quotient and one bit to round by come to (r12 << 31) + lr. There is never a tie. */
    digit   11, place mov, r12, 11
    digit   11, add r12, r4
    digit   10, place mov, lr, 21
    digit   10, place add, lr, 11
    digit   11, add lr, r4
    lsls    r6, #16
    orrs    r6, r2
    cmp     r0, r6
    sbcs    r1, r3
    movs    r0, #1
    mov     r4, lr
    adcs    r0, r4
    lsrs    r0, #1

    ldr     r1, [sp]
    subs    r1, #2
    lsls    r1, #20
    mov     r4, r12
    lsls    r5, r4, #30
    lsrs    r4, #2
    adds    r0, r5
    adcs    r1, r4
    return  r3, r4, r5, r6, r7

    .balign 4
.Lreciprocals:
    reciprocals
end_routine __aeabi_ddiv, __divdf3
