/* 64-bit multiplication, for Thumb code. Not C: only ARM state has a long multiply.
 * Clobbers r3 and r12. */
#include "abi/arithmetic/routine.h"

routine __aeabi_lmul
    mul     r3, r0, r3
    mla     r12, r1, r2, r3
    umull   r0, r1, r2, r0
    add     r1, r12
    bx      lr
end_routine __aeabi_lmul, __muldi3
