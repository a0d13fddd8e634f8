/* 32-bit division. Not C: the ABI returns the quotient in r0 and the remainder in r1.
 * Clobbers r2, r3, r12 and the flags. */
#include "abi/arithmetic/wide.h"

/* r12's top two bits say whether to negate the remainder and the quotient. __aeabi_idiv0 is given
 * 0 for 0 / 0, and else the largest quotient of the numerator's sign. */
routine __aeabi_uidivmod
    mov     r12, #0
    cmp     r1, #0
    bne     1f
    cmp     r0, #0
    mvnne   r0, #0
    b       __aeabi_idiv0
entry __aeabi_idivmod, weak
    ands    r12, r1, #SIGN
    negmi   r1, r1
    lsr     r12, #1
    cmp     r1, #0
    beq     .Lzero
    cmp     r0, #0
    negmi   r0, r0
    eormi   r12, #3 << 30

    /* Shift the divisor left by r2, so that five plain steps bring the remainder below it. */
1:  mov     r2, #0
    .irp distance, 16, 8, 4
    cmp     r1, r0, lsr #\distance + 1
    lslls   r1, #\distance
    addls   r2, #\distance
    .endr
    mov     r3, #0
    .irp bit, 4, 3, 2, 1, 0
    cmp     r1, r0, lsr #\bit
    subls   r0, r0, r1, lsl #\bit
    addls   r3, #1 << \bit
    .endr

    /* From here the remainder moves left, and the quotient's bits come in behind it. */
    orr     r12, r2
    neg     r1, r1
    cmn     r2, #0
    beq     3f
2:  .rept 4
    adcs    r0, r1, r0, lsl #1
    subcc   r0, r1
    .endr
    sub     r2, #4
    teq     r2, #0
    bne     2b
3:  lsr     r1, r0, r12
    eor     r0, r0, r1, lsl r12
    adc     r0, r0
    add     r0, r0, r3, lsl r12
    lsls    r12, #1
    negcs   r1, r1
    negmi   r0, r0
    bx      lr

.Lzero:
    cmp     r0, #0
    mvngt   r0, #SIGN
    movlt   r0, #SIGN
    b       __aeabi_idiv0
    end     __aeabi_idivmod
    alias   __aeabi_idiv, __aeabi_idivmod
    alias   __divsi3, __aeabi_idivmod
    alias   __aeabi_uidiv, __aeabi_uidivmod
end_routine __aeabi_uidivmod, __udivsi3
