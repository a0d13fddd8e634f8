/* 64-bit division. long_quotient.c does the work. */
#include "abi/arithmetic/divide_long.h"

/* The frame's first word is an argument, and the saved r2 and r3 take the remainder. */
routine __aeabi_uldivmod
    save    r0, r1, r2, r3, r4
    check_divisor signed=0, done=3f
    add     r4, sp, #8
    str     r4, [sp]
    bl      __keel_divide_long
3:  add     sp, #8
    .cfi_def_cfa_offset 16
    return  r2, r3, r4
end_routine __aeabi_uldivmod

signed_division
