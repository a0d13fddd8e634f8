/* Float addition and subtraction, by the method of ../float_add.S. Clobbers r1-r3 and the flags. */
#include "abi/arithmetic/routine.h"

/* Within 2^+-64 the top two bits of an exponent differ. */
.macro check_range larger
    lsls    r2, \larger, #1
    cmn     r2, r2
    bvc     .Lextreme
.endm

routine __aeabi_fsub
    movs    r2, #1
    lsls    r2, #31
    eors    r1, r2
entry __aeabi_fadd, weak
    movs    r2, r0
    eors    r2, r1
    bmi     .Ldifference
    cmp     r1, r0
    bhs     1f
    eors    r0, r2
    eors    r1, r2
1:  check_range r1

    /* r3 = the smaller's significand, and r2 = the distance + 1 */
    lsrs    r2, r1, #23
    lsrs    r3, r0, #23
    subs    r3, #1
    subs    r2, r3
    lsls    r3, #23
    subs    r3, r0, r3
    lsls    r0, r3, #1
    lsrs    r0, r2
    adcs    r0, r1
    eors    r1, r0
    lsrs    r1, #23
    bne     .Lcarried
    movs    r1, #34
    subs    r1, r2
    lsls    r3, r1
    beq     .Ltie_if_carry
    bx      lr

    /* Take the rounding back, and halve what lies above the new power of two. */
.Lcarried:
    subs    r2, #33
    negs    r2, r2
    lsls    r3, r2
    lsrs    r2, r0, #23
    eors    r1, r2
    adds    r1, #1
    lsls    r1, #23
    lsrs    r2, r3, #31
    subs    r0, r2
    subs    r0, r1
    cmp     r3, #0
    beq     2f
    asrs    r0, #1
    adcs    r0, r1
    bx      lr
2:  asrs    r0, #1
    bcs     3f
    adds    r0, r1
    bx      lr
3:  adcs    r0, r1
.Lto_even:
    movs    r1, #1
    bics    r0, r1
    bx      lr
.Ltie_if_carry:
    bcs     .Lto_even
    bx      lr

.Ldifference:
    subs    r3, r0, r1
    bmi     4f
    eors    r0, r2
    eors    r1, r2
4:  check_range r0
    lsrs    r2, r0, #23
    lsrs    r3, r1, #23
    subs    r2, r3
    subs    r3, #1
    lsls    r3, #23
    subs    r1, r3

    /* r3 takes the bits that are shifted out, and r2 the sign and exponent. */
    movs    r3, r1
    lsrs    r1, r2
    subs    r2, #32
    negs    r2, r2
    lsls    r3, r2
    lsrs    r2, r0, #23
    negs    r3, r3
    sbcs    r0, r1
    lsrs    r1, r0, #23
    subs    r1, r2
    bne     .Lborrowed
    lsls    r3, #1
    beq     5f
    adcs    r0, r1
    bx      lr

.Lborrowed:
    lsls    r1, r0, #10
    bcc     .Lcancelled
    negs    r2, r2
    lsls    r1, r2, #23
    adds    r3, r3
    adcs    r0, r0
    lsls    r3, #1
    beq     5f
    adcs    r0, r1
    bx      lr
5:  bcs     3b
    adds    r0, r1
    bx      lr

    /* Two bits or more are gone, so the distance was at most 1, and the result is exact. */
.Lcancelled:
    lsrs    r0, r3, #22
    orrs    r0, r1
    beq     8f
    subs    r2, #1
    lsrs    r1, r0, #27
    bne     7f
6:  subs    r2, #5
    lsls    r0, #5
    lsrs    r1, r0, #27
    beq     6b
7:  subs    r2, #1
    lsls    r0, #1
    bcc     7b
    lsrs    r0, #9
    lsls    r2, #23
    adds    r0, r2
8:  bx      lr

.Lextreme:
    lsls    r2, r0, #1
    lsls    r3, r1, #1
    orrs    r2, r3
    bne     9f
    ands    r0, r1
    bx      lr
9:  movs    r2, #ADD
    leave_for __keel_float_general
    end     __aeabi_fadd
    alias   __addsf3, __aeabi_fadd
end_routine __aeabi_fsub, __subsf3
