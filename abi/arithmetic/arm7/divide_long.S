/* 64-bit division, a bit at a time. The numerator's low word moves up through r4 into the
 * remainder, and the quotient's comes in behind it. r12 counts the bits that are left. */
#include "abi/arithmetic/divide_long.h"

/* Passes over bits whose digits must be 0. */
.macro skip distance
    cmp     r1, r5, lsr #\distance
    lsllo   r1, #\distance
    orrlo   r1, r1, r4, lsr #32 - \distance
    lsllo   r4, #\distance
    sublo   r12, #\distance
.endm

routine __aeabi_uldivmod
    save    r4, r5, r6
    check_divisor signed=0, done=.Ldone
    mov     r4, r0
    mov     r0, #0
    orrs    r12, r3, r2, lsr #31
    bne     .Lwide

    /* A word holds twice the divisor. r0 takes the quotient's high word. */
    mov     r5, r2
    cmp     r1, r2
    movhs   r0, r1
    movhs   r1, r2
    blhs    __aeabi_uidivmod
    mov     r12, #32
    skip    16
    skip    8
    neg     r5, r5
    adds    r4, r4
1:  .rept 4
    adcs    r1, r5, r1, lsl #1
    subcc   r1, r5
    adcs    r4, r4
    .endr
    sub     r12, #4
    teq     r12, #0
    bne     1b
    mov     r3, #0
2:  mov     r2, r1
    mov     r1, r0
    mov     r0, r4
.Ldone:
    return  r4, r5, r6

    /* The quotient's high word is 0 or 1, and the remainder is r5:r1. */
.Lwide:
    mov     r12, #32
    subs    r6, r1, r2
    rscs    r5, r3, #0
    movhs   r1, r6
    movhs   r0, #1
    mov     r5, #0
3:  lsl     r6, r5, #4
    orr     r6, r6, r1, lsr #28
    cmp     r6, r3
    bhs     4f
    mov     r5, r6
    lsl     r1, #4
    orr     r1, r1, r4, lsr #28
    lsl     r4, #4
    subs    r12, #4
    bne     3b
    b       5f
4:  adds    r4, r4
    adcs    r1, r1
    adc     r5, r5
    subs    r6, r1, r2
    sbcs    lr, r5, r3
    movhs   r1, r6
    movhs   r5, lr
    addhs   r4, #1
    subs    r12, #1
    bne     4b
5:  mov     r3, r5
    b       2b
end_routine __aeabi_uldivmod

signed_division
