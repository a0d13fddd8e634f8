/* The routines of the Arm ABI that neither GCC nor clang calls: subtraction with its operands
 * reversed, and comparisons that answer in the flags. Not C: those must keep r0-r3. */
#include "abi/arithmetic/routine.h"

.macro swap one, other
    eors    \one, \other
    eors    \other, \one
    eors    \one, \other
.endm

.macro swap_floats
    swap    r0, r1
.endm

.macro swap_doubles
    swap    r0, r2
    swap    r1, r3
.endm

routine __aeabi_frsub
    swap_floats
    leave_for __aeabi_fsub
end_routine __aeabi_frsub

routine __aeabi_drsub
    swap_doubles
    leave_for __aeabi_dsub
end_routine __aeabi_drsub

/* Z is set if the operands are equal, and C is clear if the first is less. */
.macro comparison name, three_way, prepare
routine \name
    save    r0, r1, r2, r3, r4
    \prepare
    bl      \three_way
    adds    r0, #1
    cmp     r0, #1
    return  r0, r1, r2, r3, r4
end_routine \name
.endm

comparison __aeabi_cfcmple, __cmpsf2
comparison __aeabi_cfrcmple, __cmpsf2, swap_floats
comparison __aeabi_cdcmple, __cmpdf2
comparison __aeabi_cdrcmple, __cmpdf2, swap_doubles
alias __aeabi_cfcmpeq, __aeabi_cfcmple
alias __aeabi_cdcmpeq, __aeabi_cdcmple
