/* 64-bit division. libgcc's spells out each case in full; this is about as fast in a third of
 * the flash. Not C: the ABI returns the quotient in r1:r0 and the remainder in r3:r2.
 * In: r1:r0 = the numerator, r3:r2 = the divisor. Clobbers r12 and the flags. */
#include "abi/arithmetic/routine.h"

/* __aeabi_ldiv0 is given 0 for 0 / 0, and else the largest value of the numerator's sign. */
.macro check_divisor signed
    cbnz    r3, 2f
    cbnz    r2, 2f
    orrs    r2, r0, r1
    beq     1f
    .if \signed
    mvn     r0, r1, asr #31
    eor     r1, r0, #1 << 31
    .else
    mvns    r0, r3
    mov     r1, r0
    .endif
1:  b       __aeabi_ldiv0
2:
.endm

/* Both sizes of divisor come down to dividing r4:r5 by r6, where r4 < r6 and r6's top bit is set. */
routine __aeabi_uldivmod
    check_divisor signed=0
#if !KEEL_SMALL
    orrs    r12, r1, r3
    bne     9f
    mov     r12, r0
    udiv    r0, r0, r2
    mls     r2, r0, r2, r12
    bx      lr
9:
#endif
    save    r0, r1, r4, r5, r6, r7
    cbnz    r3, 3f

    /* One word: the quotient's high word, r7, is a plain division. */
    udiv    r7, r1, r2
    mls     r4, r7, r2, r1
    clz     r1, r2
    lsl     r6, r2, r1
    lsl     r5, r0, r1
    lsls    r4, r1
    rsb     r1, r1, #32
    lsrs    r0, r1
    orrs    r4, r0
    b       4f

    /* Two words: divide half the numerator by the divisor's top 32 bits, and shift by r7 - 1. */
3:  lsrs    r4, r1, #1
    rrx     r5, r0
    clz     r7, r3
    lsl     r6, r3, r7
    rsb     r7, r7, #32
    lsr     r0, r2, r7
    orrs    r6, r0

    /* Long division in two 16-bit digits, which take the numerator's place in r5. Each is guessed
     * from the top half of r6, and is then at most 2 too large. */
4:  mov     r12, #2
5:  lsrs    r0, r6, #16
    udiv    r1, r4, r0
    mls     r4, r1, r0, r4
    lsls    r4, #16
    orr     r4, r4, r5, lsr #16
    add     r5, r1, r5, lsl #16
    uxth    r0, r6
    muls    r0, r1
    subs    r4, r0
    bcs     7f
6:  subs    r5, #1
    adds    r4, r6
    bcc     6b
7:  subs    r12, #1
    bne     5b

    /* With a one-word divisor that is all, and r3 is the remainder's high word. */
    cbnz    r3, 8f
    clz     r2, r2
    lsr     r2, r4, r2
    mov     r0, r5
    add     sp, #8
    .cfi_def_cfa_offset 20
    mov     r1, r7
    return  r4, r5, r6, r7
    .cfi_def_cfa_offset 28

    /* With a two-word one it is exact or 1 too large. Make it exact or 1 too small. */
8:  subs    r7, #1
    lsrs    r5, r7
    it      ne
    subne   r5, #1
    umull   r0, r1, r5, r2
    mla     r1, r5, r3, r1
    pop     {r4, r6}
    .cfi_def_cfa_offset 20
    subs    r4, r0
    sbcs    r6, r1
    subs    r2, r4, r2
    sbcs    r3, r6, r3
    itt     lo
    movlo   r2, r4
    movlo   r3, r6
    adc     r0, r5, #0
    movs    r1, #0
    return  r4, r5, r6, r7
end_routine __aeabi_uldivmod

routine __aeabi_ldivmod
    check_divisor signed=1
#if !KEEL_SMALL
    orrs    r12, r1, r3
    it      pl
    bpl     __aeabi_uldivmod
#endif
    save    r4, r5, r6
    asrs    r4, r1, #31
    asrs    r5, r3, #31
    negate_if r4, r0, r1
    negate_if r5, r2, r3
    bl      __aeabi_uldivmod
    eors    r5, r4
    negate_if r5, r0, r1
    negate_if r4, r2, r3
    return  r4, r5, r6
end_routine __aeabi_ldivmod
