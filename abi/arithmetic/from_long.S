/* Conversions from 64-bit integers. Not C, which is slower than libgcc.
 * Each clobbers r1-r3, r12 and the flags. */
#include "abi/arithmetic/wide.h"

/* Opens the signed and the unsigned routine. It returns for 0, and else leaves the magnitude in
 * r1:r0 with its top bit set, and r2 = the sign, above the exponent less 1. */
.macro open signed_name, name, bias
routine \name
    movs    r2, #0
    b       1f
entry \signed_name, weak
    ands    r2, r1, #SIGN
    bpl     1f
    mov     r2, #2 * (\bias + 1)
    negs    r0, r0
    sbc     r1, r1, r1, lsl #1
1:  cmp     r1, #0
    bne     2f
    movs    r1, r0
    it      eq
    bxeq    lr
    movs    r0, #0
    subs    r2, #32
2:  movs    r3, #32
    normalise r1, r3, r12
    add     r2, r3
    add     r2, #\bias + 1
    adds    r2, #29
    lsr     r12, r0, r3
    orr     r1, r12
    rsb     r3, #32
    lsls    r0, r3
.endm

.macro close signed_name, signed_gnu_name, name, gnu_name
    end     \signed_name
    alias   \signed_gnu_name, \signed_name
end_routine \name, \gnu_name
.endm

open __aeabi_l2f, __aeabi_ul2f, 127
    it      ne
    orrne   r1, #1
    lsrs    r0, r1, #8
    lsls    r1, #24
    carry_if_rounds_up r0, r1, r3
    adc     r0, r0, r2, lsl #23
    bx      lr
close __aeabi_l2f, __floatdisf, __aeabi_ul2f, __floatundisf

open __aeabi_l2d, __aeabi_ul2d, 1023
    lsls    r3, r0, #21
    lsrs    r0, #11
    orr     r0, r0, r1, lsl #21
    lsrs    r1, #11
    carry_if_rounds_up r0, r3, r12
    adcs    r0, #0
    adc     r1, r1, r2, lsl #20
    bx      lr
close __aeabi_l2d, __floatdidf, __aeabi_ul2d, __floatundidf
