/* Conversions to 32-bit integers, towards 0. Out of range they give what an FPU does: 0 for a NaN,
 * and else the nearest limit. Not C, which is slower than libgcc.
 * Each clobbers r1-r3 and the flags. */
#include "abi/arithmetic/wide.h"

/* Each leaves r3 = the significand's top 32 bits, and r2 = how far to shift them right. It goes to
 * the next label 1 if r2 meets `too_large`. */
.macro unpack_float too_large
    lsls    r2, r0, #1
    lsrs    r2, #24
    rsbs    r2, #127 + 31
    b\too_large 1f
    lsls    r3, r0, #8
    orr     r3, #SIGN
.endm

/* A shift takes only the last byte of its distance, so what is less than 1 goes to label 2. */
.macro unpack_double too_large
    lsls    r2, r1, #1
    adds    r2, #1 << 21
    bcs     1f
    bpl     2f
    mvn     r3, #1024 - 32
    subs    r2, r3, r2, asr #21
    b\too_large 1f
    lsls    r3, r1, #11
    orr     r3, r3, r0, lsr #21
    orr     r3, #SIGN
.endm

/* Each sets the flags to `hi` for a NaN. */
.macro test_float
    lsls    r2, r0, #1
    cmp     r2, #0xff000000
.endm

.macro test_double
    cmp     r0, #1
    adc     r2, r1, r1
    cmn     r2, #1 << 21
.endm

.macro conversions format, sign, signed_name, signed_gnu_name, name, gnu_name
routine \signed_name
    unpack_\format le
    lsrs    r3, r2
    eor     r3, r3, \sign, asr #31
    sub     r0, r3, \sign, asr #31
    bx      lr
1:  test_\format
    mvn     r0, \sign, asr #31
    eor     r0, #SIGN
    bls     3f
2:  movs    r0, #0
3:  bx      lr
end_routine \signed_name, \signed_gnu_name

routine \name
    unpack_\format lt
    lsrs    r3, r2
    bic     r0, r3, \sign, asr #31
    bx      lr
1:  test_\format
    mvn     r0, \sign, asr #31
    bls     3f
2:  movs    r0, #0
3:  bx      lr
end_routine \name, \gnu_name
.endm

conversions float, r0, __aeabi_f2iz, __fixsfsi, __aeabi_f2uiz, __fixunssfsi
conversions double, r1, __aeabi_d2iz, __fixdfsi, __aeabi_d2uiz, __fixunsdfsi
