/* Float multiplication. Not C: the rounding lives in the flags. Clobbers r1-r3 and the flags. */
#include "abi/arithmetic/wide.h"

routine __aeabi_fmul
    /* Zeros are common in matrices. In ARM state this test would cost as much as it saves. */
#if __thumb2__
    cbz     r0, .Lzero
    cbz     r1, .Lzero
#endif

    /* If the left operand and the result both lie within 2^+-64, the right one's exponent is
     * r2 + r3, and is from 1 to 254 unless both are 0. r3 carries the sign above the exponent. */
    lsrs    r2, r0, #23
    rsbs    r2, #191
    rsb     r3, r2, r1, lsr #23
    orrs    r2, r3
    lsls    r2, #24
    ble     .Lextreme
    adds    r3, #65

    /* With x = r0 and y = 1 + r1, the sum below is xy - 2, whose sign is the inverse of the carry.
     * That is the distance from the power of two in r3, in steps that are twice as long above it. */
    lsls    r0, #8
    orr     r0, #SIGN
    lsls    r1, #9
    umull   r1, r2, r0, r1
    adds    r0, r2
    branch_if_zero r1, .Lmay_tie
    it      cs
    lsrcs   r0, #1
    asrs    r0, #8
    adc     r0, r0, r3, lsl #23
    bx      lr

.Lmay_tie:
    itt     cs
    andcs   r1, r0, #1
    orrcs   r0, r1, r0, lsr #1
    lsls    r1, r0, #24
    asrs    r0, #8
    carry_if_rounds_up r0, r1, r2
    adc     r0, r0, r3, lsl #23
    bx      lr

.Lextreme:
    lsls    r2, r0, #1
    it      ne
    lslsne  r2, r1, #1
    bne     1f
.Lzero:
    eor     r2, r0, r1
    lsls    r3, r2, #1
    cmp     r3, #0xff000000
    itt     lo
    andlo   r0, r2, #SIGN
    bxlo    lr
1:  movs    r2, #MULTIPLY
    b       __keel_float_general
end_routine __aeabi_fmul, __mulsf3
