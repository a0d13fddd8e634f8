/* What 64-bit division has in common on ARMv6-M and ARM7. The ABI returns the quotient in r1:r0
 * and the remainder in r3:r2, which C cannot do. Each routine clobbers r12 and the flags. */
#pragma once

#include "abi/arithmetic/routine.h"

/* clang-format off */

/* __aeabi_ldiv0 is given 0 for 0 / 0, and else the largest value of the numerator's sign. If it
 * returns, the routine goes on at `done`. Clobbers r4. */
.macro check_divisor signed, done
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
    b       \done
2:
.endm

.macro signed_division
routine __aeabi_ldivmod
    save    r4, r5, r6
    check_divisor signed=1, done=3f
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
.endm
