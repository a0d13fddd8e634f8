/* Double addition and subtraction, by the method of ../double_add.S.
 * Clobbers r2, r3, r12 and the flags. */
#include "abi/arithmetic/routine.h"

routine __aeabi_dsub
    mov     r12, r0
    movs    r0, #1
    lsls    r0, #31
    eors    r3, r0
    mov     r0, r12
entry __aeabi_dadd, weak
    save    r4, r5, r6
    lsls    r4, r1, #1
    lsls    r5, r3, #1
    cmp     r4, r5
    bhs     1f
    movs    r4, r0
    movs    r0, r2
    movs    r2, r4
    movs    r4, r1
    movs    r1, r3
    movs    r3, r4
    movs    r4, r5

    /* Within 2^+-512 the top two bits of an exponent differ. */
1:  cmn     r4, r4
    bvc     .Lextreme

    /* r3:r2 = the smaller's significand, r6 = the distance, and r12 is negative if the signs
     * differ. */
    lsrs    r4, r1, #20
    lsrs    r5, r3, #20
    subs    r6, r4, r5
    subs    r5, #1
    lsls    r5, #20
    subs    r3, r5
    lsls    r6, #20
    mov     r12, r6
    lsls    r6, #1
    lsrs    r6, #21
    movs    r4, #32
    subs    r4, r6
    blo     .Lfar
    movs    r5, r2
    lsls    r5, r4
    lsrs    r2, r6
    mov     lr, r3
    lsls    r3, r4
    orrs    r2, r3
    mov     r3, lr
    lsrs    r3, r6

    /* r3:r2 lines up with r1:r0, and r5 holds the bits below. */
.Laligned:
    lsrs    r4, r1, #20
    mov     r6, r12
    cmp     r6, #0
    blt     .Ldifference
    adds    r0, r2
    adcs    r1, r3
    lsrs    r2, r1, #20
    cmp     r2, r4
    bne     .Lcarried
.Lround:
    lsls    r5, #1
    bcc     .Ldone
    beq     .Ltie
2:  adds    r0, #1
    bcs     3f
.Ldone:
    return  r4, r5, r6
.Ltie:
    lsrs    r2, r0, #1
    bcs     2b
    return  r4, r5, r6
3:  adds    r1, #1
    return  r4, r5, r6

.Lcarried:
    adds    r4, #1
    lsls    r4, #20
    subs    r1, r4
    subs    r2, r5, #1
    sbcs    r5, r2
    lsls    r2, r0, #31
    orrs    r5, r2
    lsrs    r0, #1
    lsls    r2, r1, #31
    orrs    r0, r2
    lsrs    r1, #1
    adds    r1, r4
    b       .Lround

.Lfar:
    cmp     r6, #54
    bhi     .Ldone
    subs    r6, #32
    adds    r4, #32
    movs    r5, r2
    lsrs    r5, r6
    lsls    r2, r4
    beq     4f
    movs    r2, #1
    orrs    r5, r2
4:  movs    r2, r3
    lsrs    r2, r6
    lsls    r3, r4
    orrs    r5, r3
    movs    r3, #0
    b       .Laligned

.Ldifference:
    negs    r5, r5
    sbcs    r0, r2
    sbcs    r1, r3
    lsrs    r2, r1, #20
    cmp     r2, r4
    beq     .Lround

    /* Take the significand out. It is negative only if the high words were equal. */
    subs    r4, #1
    lsls    r2, r4, #20
    subs    r1, r2
    bpl     5f
    movs    r2, #1
    lsls    r2, #11
    eors    r4, r2
    movs    r1, #0
    negs    r0, r0
5:  subs    r4, #1
    adds    r5, r5
    adcs    r0, r0
    adcs    r1, r1
    lsrs    r2, r1, #20
    beq     .Lcancelled
6:  lsls    r4, #20
    adds    r1, r4
    b       .Lround

    /* Two bits or more are gone, so the distance was at most 1, and the result is exact. */
.Lcancelled:
    lsrs    r2, r1, #15
    bne     8f
    movs    r2, r0
    orrs    r2, r1
    beq     .Ldone
7:  subs    r4, #5
    lsls    r1, #5
    lsrs    r2, r0, #27
    orrs    r1, r2
    lsls    r0, #5
    lsrs    r2, r1, #15
    beq     7b
8:  subs    r4, #1
    adds    r0, r0
    adcs    r1, r1
    lsrs    r2, r1, #20
    beq     8b
    b       6b

.Lextreme:
    orrs    r4, r0
    orrs    r4, r2
    bne     9f
    ands    r1, r3
    return  r4, r5, r6
9:  movs    r4, #ADD
    bl      __keel_double_general
    return  r4, r5, r6
    end     __aeabi_dadd
    alias   __adddf3, __aeabi_dadd
end_routine __aeabi_dsub, __subdf3
