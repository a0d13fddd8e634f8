/* Comparisons, in instructions that every core has. Positive numbers sort as their bits do, and
 * negative ones in the reverse order. Not C, which takes twice the flash for doubles.
 * Each clobbers r1-r3, r12 and the flags. */
#include "abi/arithmetic/routine.h"

.macro swap_float
    movs    r2, r0
    movs    r0, r1
    movs    r1, r2
.endm

.macro swap_double
    mov     r12, r0
    movs    r0, r2
    mov     r2, r12
    mov     r12, r1
    movs    r1, r3
    mov     r3, r12
.endm

.macro if_any_negative_float label
    movs    r2, r0
    orrs    r2, r1
    bmi     \label
.endm

.macro if_any_negative_double label
    cmp     r1, #0
    bmi     \label
    cmp     r3, #0
    bmi     \label
.endm

.macro compare_bits_float
    cmp     r0, r1
.endm

.macro compare_bits_double
    cmp     r1, r3
    bne     9f
    cmp     r0, r2
9:
.endm

/* Each leaves a word for each operand in r1 and r3. It is 0 for a zero, and the exponent's ones
 * alone for an infinity. A NaN's is above that. */
.macro summarise_float
    lsls    r3, r1, #1
    lsls    r1, r0, #1
.endm

.macro summarise_double
    cmp     r0, #1
    adcs    r1, r1
    cmp     r2, #1
    adcs    r3, r3
.endm

.macro if_unordered exponent_width, label
    ldr     r2, =-1 << (32 - \exponent_width)
    cmp     r1, r2
    bhi     \label
    cmp     r3, r2
    bhi     \label
.endm

.macro answer value
    movs    r0, #\value
    bx      lr
.endm

/* Ends a comparison that holds for two zeros. It is entered at the top if the bits say yes, and at
 * label 2 if they say no. */
.macro decide_with_zeros format, exponent_width
    summarise_\format
    if_unordered \exponent_width, 4f
3:  answer  1
2:  summarise_\format
    orrs    r1, r3
    beq     3b
4:  answer  0
.endm

.macro comparisons format, letter, exponent_width, gnu_unordered
routine __aeabi_\letter\()cmpgt
    swap_\format
entry __aeabi_\letter\()cmplt, weak
    if_any_negative_\format 3f
    compare_bits_\format
    bhs     4f
    summarise_\format
1:  if_unordered \exponent_width, 4f
    answer  1
3:  compare_bits_\format
    bls     4f
    summarise_\format
    movs    r0, r1
    orrs    r0, r3
    bne     1b
4:  answer  0
    end     __aeabi_\letter\()cmplt
end_routine __aeabi_\letter\()cmpgt

routine __aeabi_\letter\()cmpge
    swap_\format
entry __aeabi_\letter\()cmple, weak
    if_any_negative_\format 5f
    compare_bits_\format
    bhi     2f
1:  decide_with_zeros \format, \exponent_width
5:  compare_bits_\format
    bhs     1b
    b       2b
    end     __aeabi_\letter\()cmple
end_routine __aeabi_\letter\()cmpge

routine __aeabi_\letter\()cmpeq
    compare_bits_\format
    bne     2f
    decide_with_zeros \format, \exponent_width
end_routine __aeabi_\letter\()cmpeq

routine __aeabi_\letter\()cmpun
    summarise_\format
    if_unordered \exponent_width, 1f
    answer  0
1:  answer  1
end_routine __aeabi_\letter\()cmpun, \gnu_unordered
.endm

comparisons float, f, 8, __unordsf2
comparisons double, d, 11, __unorddf2
