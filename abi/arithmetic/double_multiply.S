/* Double multiplication. Not C: carries join the words. Clobbers r2, r3, r12 and the flags. */
#include "abi/arithmetic/wide.h"

/* Returns the product r2:lr:r5:r4, shifted left by `distance`, with the exponent in r12. */
.macro finish distance
    lsls    r1, r2, #\distance
    orr     r1, r1, lr, lsr #32 - \distance
    lsl     r0, lr, #\distance
    orr     r0, r0, r5, lsr #32 - \distance
    orrs    r4, r4, r5, lsl #\distance + 1
    beq     .Ltie_if_carry
    adcs    r0, #0
    adc     r1, r1, r12, lsl #20
    return  r4, r5
.endm

routine __aeabi_dmul
    orrs    r12, r0, r1, lsl #1
    it      ne
    orrsne  r12, r2, r3, lsl #1
    beq     .Lzero
.Lsave:
    save    r4, r5

    /* As in float_multiply.S, for a left operand and a result within 2^+-512. */
    lsrs    r4, r1, #20
    rsbs    r4, #1536
    rsb     r12, r4, r3, lsr #20
    orr     r4, r12
    lsls    r4, #21
    ble     .Lextreme

    double_significand r1
    double_significand r3
    umull   r4, r5, r0, r2
    mov     lr, #0
    umlal   r5, lr, r0, r3
    umlal   r5, lr, r1, r2
    movs    r2, #0
    umlal   lr, r2, r1, r3
    cmp     r2, #1 << 9
    adc     r12, #512
    bcs     1f
    finish  12
1:  finish  11

.Ltie_if_carry:
    it      cs
    lsrscs  r2, r0, #1
    adcs    r0, #0
    adc     r1, r1, r12, lsl #20
    return  r4, r5

.Lextreme:
    movs    r4, #MULTIPLY
    bl      __keel_double_general
    return  r4, r5
    unsaved

    /* Zeros are common in matrices. */
.Lzero:
    eor     r12, r1, r3
    unless_finite r12, .Lsave
    eors    r1, r3
    and     r1, #SIGN
    movs    r0, #0
    bx      lr
end_routine __aeabi_dmul, __muldf3
