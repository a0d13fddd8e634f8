/* Float multiplication. Not C: the rounding lives in the flags.
 * Clobbers r1-r3, r12 and the flags. */
#include "abi/arithmetic/routine.h"

routine __aeabi_fmul
    /* As in ../float_multiply.S, for a left operand and a result within 2^+-64. */
    lsrs    r2, r0, #23
    movs    r3, #191
    subs    r2, r3, r2
    lsrs    r3, r1, #23
    subs    r3, r2
    orrs    r2, r3
    lsls    r2, #24
    ble     .Lextreme
    mov     r12, r3

    /* The fractions' product has 46 bits. r1 gets the last 32, and r2 falls short of the top 32
     * by less than 2^18. Where the two overlap, they show by how much. */
    lsls    r0, #9
    lsls    r1, #9
    lsrs    r2, r0, #16
    lsrs    r3, r1, #16
    muls    r2, r3
    lsrs    r0, #9
    lsrs    r3, r1, #9
    adds    r1, r0, r3
    muls    r3, r0
    lsls    r0, r2, #14
    subs    r0, r3, r0
    lsrs    r0, #14
    adds    r0, r2

    /* r0 = the significands' product less 1, and the last 23 bits of r3 lie below it. */
    lsrs    r0, #9
    adds    r0, r1
    mov     r2, r12
    lsrs    r1, r0, #23
    bne     .Ltwo_or_more
    adds    r2, #64
    lsls    r2, #23
    lsls    r3, #10
    beq     .Ltie_if_carry
    adcs    r0, r2
    bx      lr

.Ltwo_or_more:
    lsls    r2, #1
    adds    r2, #129
    lsls    r2, #22
    lsls    r3, #9
    beq     1f
    lsrs    r0, #1
    adcs    r0, r2
    bx      lr

1:  lsrs    r0, #1
.Ltie_if_carry:
    bcs     2f
    adds    r0, r2
    bx      lr
2:  adcs    r0, r2
    movs    r1, #1
    bics    r0, r1
    bx      lr

    /* Zero is common enough to be answered here. */
.Lextreme:
    lsls    r2, r0, #1
    beq     3f
    lsls    r3, r1, #1
    bne     4f
3:  lsls    r3, r1, #1
    orrs    r2, r3
    asrs    r2, #24
    adds    r2, #1
    beq     4f
    eors    r0, r1
    lsrs    r0, #31
    lsls    r0, #31
    bx      lr
4:  movs    r2, #MULTIPLY
    leave_for __keel_float_general
end_routine __aeabi_fmul, __mulsf3
