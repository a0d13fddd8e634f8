/* The conversions that programs make most. Not C: GCC would save registers that these do without.
 * Each clobbers r1-r3 and the flags. */
#include "abi/arithmetic/armv6m/narrow.h"

routine __aeabi_ui2f
    movs    r2, #0
    b       1f
entry __aeabi_i2f, weak
    asrs    r2, r0, #31
    eors    r0, r2
    subs    r0, r2
    lsls    r2, #8
1:  cmp     r0, #0
    beq     2f
    adds    r2, #157
    normalise r0, r2, r3
    lsls    r2, #23
    lsls    r1, r0, #24
    lsrs    r0, #8
    adcs    r0, r2
    lsls    r1, #1
    bcc     2f
    bne     2f
    movs    r1, #1
    bics    r0, r1
2:  bx      lr
    end     __aeabi_i2f
    alias   __floatsisf, __aeabi_i2f
end_routine __aeabi_ui2f, __floatunsisf

routine __aeabi_ui2d
    movs    r2, #0
    b       1f
entry __aeabi_i2d, weak
    asrs    r2, r0, #31
    eors    r0, r2
    subs    r0, r2
    lsls    r2, #11
1:  movs    r1, r0
    beq     2f
    movs    r3, #131
    lsls    r3, #3
    adds    r2, r3
    adds    r2, #1023 + 30 - 131 * 8
    normalise r1, r2, r3
    lsls    r0, r1, #21
    lsrs    r1, #11
    lsls    r2, #20
    adds    r1, r2
2:  bx      lr
    end     __aeabi_i2d
    alias   __floatsidf, __aeabi_i2d
end_routine __aeabi_ui2d, __floatunsidf

routine __aeabi_f2d
    lsrs    r2, r0, #23
    adds    r2, #1
    lsls    r2, #24
    lsrs    r2, #25
    beq     1f
    movs    r2, #7
    lsls    r2, #28
    asrs    r1, r0, #3
    bics    r1, r2
    lsrs    r2, #1
    adds    r1, r2
    lsls    r0, #29
    bx      lr
1:  leave_for __keel_widen
end_routine __aeabi_f2d, __extendsfdf2

routine __aeabi_d2f
    /* r2 is the float's top bits with an exponent that is 1 short, if that is below 254. */
    lsls    r2, r1, #1
    ldr     r3, =(1023 - 126) << 21
    subs    r2, r3
    lsrs    r3, r2, #21
    cmp     r3, #254
    bhs     2f
    lsls    r2, #2
    lsrs    r1, #31
    lsls    r1, #8
    adds    r1, #1
    lsls    r1, #23
    adds    r1, r2
    lsls    r2, r0, #3
    lsrs    r0, #29
    adcs    r0, r1
    lsls    r2, #1
    beq     1f
    bx      lr
1:  bcc     3f
    movs    r1, #1
    bics    r0, r1
3:  bx      lr
2:  leave_for __keel_narrow
end_routine __aeabi_d2f, __truncdfsf2
