/* The conversions that programs make most. Not C: the rounding lives in the flags.
 * Each clobbers r1-r3, r12 and the flags. */
#include "abi/arithmetic/wide.h"

routine __aeabi_ui2f
    movs    r2, #157
    b       1f
entry __aeabi_i2f, weak
    movs    r2, #157
    cmp     r0, #0
    itt     mi
    negmi   r0, r0
    addmi   r2, #256
1:  branch_if_zero r0, 2f
    normalise r0, r2, r3
    lsls    r2, #23
    lsls    r1, r0, #25
    adc     r0, r2, r0, lsr #8
    it      cc
    bxcc    lr
    it      eq
    biceq   r0, #1
2:  bx      lr
    end     __aeabi_i2f
    alias   __floatsisf, __aeabi_i2f
end_routine __aeabi_ui2f, __floatunsisf

routine __aeabi_ui2d
    movs    r2, #29
    b       1f
entry __aeabi_i2d, weak
    movs    r2, #29
    cmp     r0, #0
    itt     mi
    negmi   r0, r0
    addmi   r2, #2048
1:  movs    r1, r0
    beq     2f
    add     r2, #1024
    normalise r1, r2, r3
    lsls    r0, r1, #21
    lsrs    r1, #11
    add     r1, r1, r2, lsl #20
2:  bx      lr
    end     __aeabi_i2d
    alias   __floatsidf, __aeabi_i2d
end_routine __aeabi_ui2d, __floatunsidf

routine __aeabi_f2d
    add     r2, r0, #1 << 23
    tst     r2, #0xfe << 23
    beq     1f
    asrs    r1, r0, #3
    bic     r1, #0x70000000
    add     r1, #(1023 - 127) << 20
    lsls    r0, #29
    bx      lr
1:  b       __keel_widen
end_routine __aeabi_f2d, __extendsfdf2

routine __aeabi_d2f
    /* r2 is the float's exponent and top bits, if that exponent is from 1 to 254. */
    bic     r2, r1, #SIGN
    sub     r2, #(1023 - 127) << 20
    sub     r3, r2, #1 << 20
    cmp     r3, #254 << 20
    bhs     2f
    and     r1, #SIGN
    orr     r1, r1, r2, lsl #3
    lsls    r2, r0, #4
    adc     r0, r1, r0, lsr #29
    beq     1f
    bx      lr
1:  it      cs
    biccs   r0, #1
    bx      lr
2:  b       __keel_narrow
end_routine __aeabi_d2f, __truncdfsf2
