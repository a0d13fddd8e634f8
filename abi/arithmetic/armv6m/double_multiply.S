/* Double multiplication. Not C: carries join the words. Clobbers r2, r3, r12 and the flags. */
#include "abi/arithmetic/armv6m/narrow.h"

/* high:word = word * top, where `top` has 21 bits and so leaves room for 11 of `word` at a time. */
.macro cross high, word, top
    lsls    \high, \word, #22
    lsrs    \high, #22
    muls    \high, \top
    lsrs    \high, #10
    lsls    r6, \word, #11
    lsrs    r6, #21
    muls    r6, \top
    adds    \high, r6
    lsrs    \high, #11
    lsrs    r6, \word, #21
    muls    r6, \top
    adds    \high, r6
    lsrs    \high, #11
    muls    \word, \top
.endm

routine __aeabi_dmul
    save    r3, r4, r5, r6, r7
    /* As in ../float_multiply.S, for a left operand and a result within 2^+-512. */
    movs    r5, #3
    lsls    r5, #9
    lsrs    r4, r1, #20
    subs    r4, r5, r4
    lsrs    r6, r3, #20
    subs    r6, r4
    orrs    r4, r6
    lsls    r4, #21
    ble     .Lextreme
    movs    r5, #1
    lsls    r5, #9
    adds    r6, r5
    mov     r12, r6
    lsls    r5, #11
    double_significand r1, r5
    double_significand r3, r5

    /* The product goes to r6:r5:r4:lr. First the low words', */
    uxth    r4, r0
    uxth    r5, r2
    lsrs    r6, r0, #16
    movs    r7, r4
    muls    r7, r5
    lsrs    r7, #16
    muls    r5, r6
    adds    r5, r7
    lsrs    r7, r2, #16
    muls    r4, r7
    muls    r6, r7
    uxth    r7, r5
    adds    r4, r7
    lsrs    r4, #16
    lsrs    r5, #16
    adds    r4, r5
    adds    r4, r6
    movs    r5, r0
    muls    r5, r2
    mov     lr, r5

    /* then each low word's with the other high one, */
    cross   r5, r2, r1
    cross   r7, r0, r3
    adds    r4, r2
    adcs    r5, r7

    /* and the high words'. Its top comes from an estimate that overlaps r5, as for floats. */
    lsrs    r6, r1, #5
    lsrs    r2, r3, #5
    muls    r6, r2
    muls    r1, r3
    adds    r4, r0
    adcs    r5, r1
    lsrs    r2, r5, #10
    subs    r6, r2
    subs    r6, #1
    lsrs    r6, #22
    adds    r6, #1

    lsrs    r2, r6, #9
    bne     1f
    adds    r4, r4
    adcs    r5, r5
    adcs    r6, r6
1:  add     r2, r12
    lsls    r2, #20
    lsls    r1, r6, #11
    adds    r1, r2
    lsrs    r2, r5, #21
    adds    r1, r2
    lsls    r0, r5, #11
    lsrs    r2, r4, #21
    adds    r0, r2

    lsls    r4, #12
    bcc     3f
    bne     2f
    lsls    r2, r0, #31
    mov     r3, lr
    orrs    r2, r3
    beq     3f
2:  movs    r2, #0
    adds    r0, #1
    adcs    r1, r2
3:  return  r3, r4, r5, r6, r7

    /* Zero is common enough to be answered here. */
.Lextreme:
    lsls    r4, r1, #1
    lsls    r5, r3, #1
    movs    r6, r4
    orrs    r6, r5
    asrs    r6, #21
    adds    r6, #1
    beq     5f
    orrs    r4, r0
    beq     4f
    orrs    r5, r2
    bne     5f
4:  eors    r1, r3
    lsrs    r1, #31
    lsls    r1, #31
    movs    r0, #0
    b       3b
5:  movs    r4, #MULTIPLY
    bl      __keel_double_general
    b       3b
end_routine __aeabi_dmul, __muldf3
