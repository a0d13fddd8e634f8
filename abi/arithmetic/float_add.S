/* Float addition and subtraction. Not C: the rounding lives in the flags.
 * The smaller operand's significand is shifted and added to the larger's whole word, which is the
 * result unless the exponent moves. Clobbers r1-r3, r12 and the flags. */
#include "abi/arithmetic/wide.h"

/* With the larger exponent from 30 to 253, nothing overflows or underflows, and a subnormal
 * in r1 is too small to matter, even though it is given a leading 1.
 * Leaves r1 = the significand, r2 = r0's sign and exponent, r3 = the distance, and no carry. */
.macro unpack
    lsls    r3, r1, #1
    beq     .Lzero
    lsrs    r2, r0, #23
    add     r3, r0, #2 << 23
    tst     r3, #0xe0 << 23
    beq     .Lextreme
    sub     r3, r2, r1, lsr #23
    float_significand r1
.endm

routine __aeabi_fsub
    eor     r1, #SIGN
entry __aeabi_fadd, weak
    teq     r0, r1
    bmi     .Ldifference
    subs    r2, r0, r1
    itt     lo
    sublo   r0, r2
    addlo   r1, r2
    unpack
    lsrs    r12, r1, r3
    adc     r0, r12
    cmp     r2, r0, lsr #23
    bne     .Lcarried
    rsb     r3, #33
    lsls    r1, r3
    beq     .Ltie_if_carry
    bx      lr

    /* Take the rounding back, and halve what lies above the new power of two. */
.Lcarried:
    rsb     r3, #32
    lsls    r1, r3
    sub     r0, r0, r1, lsr #31
    adds    r2, #1
    adds    r0, r0, r2, lsl #23
    rrxs    r0, r0
    adc     r0, #0
    branch_if_zero r1, .Ltie_if_carry
    bx      lr
.Ltie_if_carry:
    it      cs
    biccs   r0, #1
    bx      lr

.Ldifference:
    subs    r2, r0, r1
    itt     pl
    subpl   r0, r2
    addpl   r1, r2
    unpack
    lsr     r12, r1, r3
    rsb     r3, #32
    lsls    r1, r3
    negs    r1, r1
    sbc     r0, r12
    cmp     r2, r0, lsr #23
    bne     .Lborrowed
    carry_if_rounds_up r0, r1, r2
    adc     r0, #0
    bx      lr

.Lborrowed:
    lsls    r3, r0, #10
    bcc     .Lcancelled
    adds    r1, r1
    adcs    r0, r0
    negs    r2, r2
    carry_if_rounds_up r0, r1, r3
    adc     r0, r0, r2, lsl #23
    bx      lr

    /* Two bits or more are gone, so the distance was at most 1, and the result is exact. */
.Lcancelled:
    orrs    r0, r3, r1, lsr #22
    it      eq
    bxeq    lr
    subs    r2, #3
    normalise r0, r2, r3
    lsrs    r0, #8
    add     r0, r0, r2, lsl #23
    bx      lr

    /* Zeros are common in matrices. */
.Lzero:
    lsls    r2, r0, #1
    it      eq
    andeq   r0, r1
    cmp     r2, #0xff000000
    it      ls
    bxls    lr
.Lextreme:
    movs    r2, #ADD
    b       __keel_float_general
    end     __aeabi_fadd
    alias   __addsf3, __aeabi_fadd
end_routine __aeabi_fsub, __subsf3
