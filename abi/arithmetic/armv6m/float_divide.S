/* Float division, by the method of ../quotient.h. Not C: it needs every scratch register, and GCC
 * would save others. Clobbers r1-r3, r12 and the flags. */
#include "abi/arithmetic/armv6m/narrow.h"

routine __aeabi_fdiv
    /* As in ../float_divide.S, for a divisor and a result within 2^+-64. */
    lsrs    r2, r1, #23
    subs    r2, #64
    lsrs    r3, r0, #23
    subs    r3, r2
    orrs    r2, r3
    lsls    r2, #24
    ble     .Lextreme

    movs    r2, #1
    lsls    r2, #23
    lsls    r0, #9
    lsrs    r0, #9
    adds    r0, r2
    lsls    r1, #9
    lsrs    r1, #9
    adds    r1, r2
    cmp     r0, r1
    bhs     1f
    lsls    r0, #1
    subs    r3, #1
1:  adds    r3, #62
    lsls    r3, #23
    mov     r12, r3
    short_reciprocal r2, r1, r3, .Lreciprocals

    lsrs    r3, r0, #8
    muls    r3, r2
    lsrs    r3, #19
    lsls    r3, #11
    add     r12, r3
    lsrs    r3, #11
    muls    r3, r1
    lsls    r0, #12
    subs    r0, r3

    /* The 3 centres the error of the second digit. */
    lsrs    r3, r0, #9
    adds    r3, #3
    muls    r3, r2
    lsrs    r3, #19
    add     r12, r3
    muls    r3, r1
    lsls    r0, #11
    subs    r0, r3
    lsls    r0, #1
    subs    r0, r1, r0
    lsrs    r0, #31
    add     r0, r12
    bx      lr

    /* A dividend of zero is common enough to be answered here. */
.Lextreme:
    lsls    r2, r0, #1
    bne     2f
    lsrs    r2, r1, #23
    adds    r2, #1
    lsls    r2, #24
    lsrs    r2, #25
    beq     2f
    eors    r0, r1
    lsrs    r0, #31
    lsls    r0, #31
    bx      lr
2:  movs    r2, #DIVIDE
    leave_for __keel_float_general

    .balign 4
.Lreciprocals:
    reciprocals
end_routine __aeabi_fdiv, __divsf3
