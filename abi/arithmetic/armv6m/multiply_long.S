/* 64-bit multiplication. Not C, which takes twice the time and the flash.
 * Clobbers r2, r3 and the flags. */
#include "abi/arithmetic/routine.h"

.macro add_at_bit_16 product
    lsls    r2, \product, #16
    lsrs    \product, #16
    adds    r0, r2
    adcs    r1, \product
.endm

routine __aeabi_lmul
    save    r4, r5
    muls    r1, r2
    muls    r3, r0
    adds    r1, r3
    lsrs    r3, r0, #16
    lsrs    r4, r2, #16
    uxth    r0, r0
    uxth    r2, r2
    movs    r5, r3
    muls    r5, r4
    adds    r1, r5
    muls    r3, r2
    muls    r4, r0
    muls    r0, r2
    add_at_bit_16 r3
    add_at_bit_16 r4
    return  r4, r5
end_routine __aeabi_lmul, __muldi3
