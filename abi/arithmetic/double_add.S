/* Double addition and subtraction, by the method of float_add.S. Not C: carries join the words.
 * Clobbers r2, r3, r12 and the flags. */
#include "abi/arithmetic/wide.h"

routine __aeabi_dsub
    eor     r3, #SIGN
entry __aeabi_dadd, weak
    orrs    r12, r2, r3, lsl #1
    beq     .Lright_zero
    orrs    r12, r0, r1, lsl #1
    beq     .Lleft_zero
.Lsave:
    save    r4, r5
    double_exponent r4, r1
    double_exponent r5, r3
    subs    r12, r4, r5
    bhs     1f
    mov     r4, r0
    mov     r0, r2
    mov     r2, r4
    mov     r4, r1
    mov     r1, r3
    mov     r3, r4
    mov     r4, r5
    neg     r12, r12

    /* With the larger exponent in this range, nothing overflows or underflows, and a subnormal
     * beside it is too small to matter. */
1:  subs    r4, #64
    cmp     r4, #1968
    bhs     .Lextreme
    lsrs    r4, r1, #20
    rsbs    lr, r12, #32
    blo     .Lfar
    teq     r1, r3
    double_significand r3
    lsl     r5, r2, lr
    lsr     r2, r12
    lsl     lr, r3, lr
    orr     r2, lr
    lsr     r3, r12

    /* r3:r2 lines up with r1:r0, and r5 holds the bits below. N is set if the signs differ. */
.Laligned:
    bmi     .Ldifference
    adds    r0, r2
    adcs    r1, r3
    cmp     r4, r1, lsr #20
    bne     .Lcarried
.Lround:
    carry_if_rounds_up r0, r5, r2
    adcs    r0, #0
    adc     r1, #0
.Ldone:
    return  r4, r5

.Lcarried:
    adds    r4, #1
    adds    r1, r1, r4, lsl #20
    rrxs    r1, r1
    rrxs    r0, r0
    and     r2, r5, #1
    orr     r5, r2, r5, rrx
    b       .Lround

.Lfar:
    cmp     r12, #54
    bhi     .Ldone
    sub     r12, #32
    add     lr, #32
    lsls    r5, r2, lr
    it      ne
    movne   r5, #1
    teq     r1, r3
    double_significand r3
    lsr     r2, r12
    orr     r5, r2
    lsl     r2, r3, lr
    orr     r5, r2
    lsr     r2, r3, r12
    mov     r3, #0
    b       .Laligned

.Ldifference:
    negs    r5, r5
    sbcs    r0, r2
    sbcs    r1, r3
    cmp     r4, r1, lsr #20
    beq     .Lround

    /* Take the significand out. It is negative only if the exponents were equal. */
    subs    r4, #1
    subs    r1, r1, r4, lsl #20
    bpl     2f
    negs    r0, r0
    sbc     r1, r1, r1, lsl #1
    eor     r4, #1 << 11
2:  subs    r4, #1
    adds    r5, r5
    adcs    r0, r0
    adcs    r1, r1
    cmp     r1, #1 << 20
    blo     .Lcancelled
    add     r1, r1, r4, lsl #20
    b       .Lround

3:  branch_if_zero r0, .Lexact
    lsrs    r1, r0, #12
    lsls    r0, #20
    subs    r4, #20
    /* Two bits or more are gone, so the distance was at most 1, and the result is exact. */
.Lcancelled:
    movs    r2, r1
    beq     3b
    movs    r3, #43
    normalise r2, r3, r5
    rsb     r2, r3, #32
    subs    r4, r2
    lsls    r1, r2
    lsr     r3, r0, r3
    orrs    r1, r3
    lsls    r0, r2
    add     r1, r1, r4, lsl #20
.Lexact:
    return  r4, r5

.Lextreme:
    movs    r4, #ADD
    bl      __keel_double_general
    b       .Lexact
    unsaved

    /* Zeros are common in matrices. */
.Lright_zero:
    unless_finite r1, .Lsave
    orrs    r12, r0
    it      eq
    andeq   r1, r3
    bx      lr
.Lleft_zero:
    unless_finite r3, .Lsave
    mov     r0, r2
    mov     r1, r3
    bx      lr
    end     __aeabi_dadd
    alias   __adddf3, __aeabi_dadd
end_routine __aeabi_dsub, __subdf3
