/* Double division. Not C: carries join the words. Clobbers r2, r3, r12 and the flags. */
#include "abi/arithmetic/quotient.h"

/* r1:r0 = (r1:r0 << distance) - digit * r3:r2, modulo 2^64, with flags for the high word. */
.macro reduce digit, distance
    umull   r5, r6, \digit, r2
    mla     r6, \digit, r3, r6
    lsls    r1, #\distance
    orr     r1, r1, r0, lsr #32 - \distance
    rsbs    r0, r5, r0, lsl #\distance
    sbcs    r1, r6
.endm

routine __aeabi_ddiv
    save    r4, r5, r6
    /* As in float_divide.S, for a divisor and a result within 2^+-512. */
    lsrs    r4, r3, #20
    subs    r4, #512
    rsb     r12, r4, r1, lsr #20
    orr     r4, r12
    lsls    r4, #21
    ble     .Lextreme

    double_significand r1
    double_significand r3
    cmp     r0, r2
    sbcs    r4, r1, r3
    adc     r12, #512
    bcs     1f
    adds    r0, r0
    adcs    r1, r1

    /* r4 is at most 2^84 / r3:r2, and within 2^-27.5 of that. */
1:  lsls    r5, r3, #11
    orr     lr, r5, r2, lsr #21
    rough_reciprocal r4, lr, r5, r6
    refine_reciprocal r4, lr, r5, r6
    subs    r4, #2

    /* The first digit has 29 bits, and leaves less than four times the divisor. */
    lsls    r5, r1, #10
    orr     r5, r5, r0, lsr #22
    umull   r6, lr, r5, r4
    lsr     lr, #2
    reduce  lr, 28

    /* The second has 24 more, and a last 1 that stands for the midpoint. */
    lsls    r5, r1, #9
    orr     r5, r5, r0, lsr #23
    umull   r6, r4, r5, r4
    lsrs    r4, #4
    orr     r4, #1
    reduce  r4, 25
    add     r4, r4, r1, asr #31
    adds    r4, #1

    lsrs    r4, #1
    adds    r0, r4, lr, lsl #24
    sub     r12, #3
    lsr     r1, lr, #8
    adc     r1, r1, r12, lsl #20
    return  r4, r5, r6

    /* A dividend of zero is common enough to be answered here. */
.Lextreme:
    orrs    r4, r0, r1, lsl #1
    bne     2f
    double_exponent r4, r3
    subs    r4, #1
    cmp     r4, #2032
    bhs     2f
    eors    r1, r3
    and     r1, #SIGN
    return  r4, r5, r6
2:  movs    r4, #DIVIDE
    bl      __keel_double_general
    return  r4, r5, r6
    quotient_table
end_routine __aeabi_ddiv, __divdf3
