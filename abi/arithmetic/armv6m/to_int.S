/* Conversions to 32-bit integers, as in ../to_int.S. Each clobbers r1-r3 and the flags. */
#include "abi/arithmetic/routine.h"

/* Each leaves r2 = the power of two, and r3 = the sign in every bit. It goes to the next label 2 if
 * the magnitude is less than 1. */
.macro power_of_float
    asrs    r3, r0, #31
    lsls    r2, r0, #1
    lsrs    r2, #24
    subs    r2, #127
    blo     2f
.endm

.macro power_of_double
    ldr     r3, =1023
    lsls    r2, r1, #1
    lsrs    r2, #21
    subs    r2, r3
    blo     2f
    asrs    r3, r1, #31
.endm

/* Each leaves r0 = the top 31 bits of the fraction, below one that may be anything. */
.macro fraction_of_float
    lsls    r0, #8
.endm

.macro fraction_of_double
    lsrs    r0, #21
    lsls    r1, #11
    orrs    r0, r1
.endm

/* Each sets the flags to `hi` for a NaN. */
.macro test_float
    lsls    r1, r0, #1
    movs    r2, #0xff
    lsls    r2, #24
    cmp     r1, r2
.endm

.macro test_double
    cmp     r0, #1
    adcs    r1, r1
    ldr     r2, =0x7ff << 21
    cmp     r1, r2
.endm

.macro conversion format, signed, name, gnu_name
routine \name
    power_of_\format
    subs    r2, #31
    .if \signed
    bge     1f
    .else
    bgt     1f
    .endif
    negs    r2, r2
    fraction_of_\format
    movs    r1, #1
    lsls    r1, #31
    orrs    r0, r1
    lsrs    r0, r2
    .if \signed
    eors    r0, r3
    subs    r0, r3
    .else
    bics    r0, r3
    .endif
    bx      lr

1:  test_\format
    bhi     2f
    .if \signed
    movs    r0, #1
    lsls    r0, #31
    eors    r3, r0
    .endif
    mvns    r0, r3
    bx      lr
2:  movs    r0, #0
    bx      lr
end_routine \name, \gnu_name
.endm

conversion float, 1, __aeabi_f2iz, __fixsfsi
conversion float, 0, __aeabi_f2uiz, __fixunssfsi
conversion double, 1, __aeabi_d2iz, __fixdfsi
conversion double, 0, __aeabi_d2uiz, __fixunsdfsi
