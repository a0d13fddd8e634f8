/* 64-bit division for cores that cannot divide. Not C: the ABI returns the quotient in r1:r0 and
 * the remainder in r3:r2. Clobbers r12 and the flags. */
#include "abi/arithmetic/routine.h"

/* __aeabi_ldiv0 is given 0 for 0 / 0, and else the largest value of the numerator's sign. */
.macro check_divisor signed
    movs    r4, r2
    orrs    r4, r3
    bne     2f
    orrs    r0, r1
    beq     1f
    mvns    r0, r2
    .if \signed
    asrs    r2, r1, #31
    lsrs    r1, r0, #1
    eors    r0, r2
    eors    r1, r2
    .else
    movs    r1, r0
    .endif
1:  bl      __aeabi_ldiv0
    b       3f
2:
.endm

/* `sign` is -1 or 0. */
.macro negate_if sign, low, high
    eors    \low, \sign
    eors    \high, \sign
    subs    \low, \sign
    sbcs    \high, \sign
.endm

/* The frame's first word is an argument, and the saved r2 and r3 take the remainder. */
routine __aeabi_uldivmod
    save    r0, r1, r2, r3, r4
    check_divisor signed=0
    add     r4, sp, #8
    str     r4, [sp]
    bl      __keel_divide_long
3:  add     sp, #8
    .cfi_def_cfa_offset 16
    return  r2, r3, r4
end_routine __aeabi_uldivmod

routine __aeabi_ldivmod
    save    r4, r5, r6
    check_divisor signed=1
    asrs    r4, r1, #31
    asrs    r5, r3, #31
    negate_if r4, r0, r1
    negate_if r5, r2, r3
    bl      __aeabi_uldivmod
    eors    r5, r4
    negate_if r5, r0, r1
    negate_if r4, r2, r3
3:  return  r4, r5, r6
end_routine __aeabi_ldivmod
