/* Float division. Not C: it needs every scratch register, and GCC would save others.
 * Clobbers r1-r3, r12 and the flags. */
#include "abi/arithmetic/quotient.h"

routine __aeabi_fdiv
    /* If the divisor and the result both lie within 2^+-64, the dividend's exponent is r2 + r3,
     * and is from 1 to 254 unless both are 0. r3 carries the sign above the exponent. */
    lsrs    r2, r1, #23
    subs    r2, #64
    rsb     r3, r2, r0, lsr #23
    orrs    r2, r3
    lsls    r2, #24
    ble     .Lextreme

    float_significand r1
    bic     r2, r0, #0xff000000
    orr     r2, #1 << 23
    cmp     r2, r1
    it      lo
    lsllo   r2, #1
    adc     r3, #61
    add_float_quotient
    bx      lr

    /* A dividend of zero is common enough to be answered here. */
.Lextreme:
    lsls    r2, r0, #1
    bne     1f
    add     r2, r1, #1 << 23
    tst     r2, #0xfe << 23
    ittt    ne
    eorne   r0, r1
    andne   r0, #SIGN
    bxne    lr
1:  movs    r2, #DIVIDE
    b       __keel_float_general
    quotient_table
end_routine __aeabi_fdiv, __divsf3
