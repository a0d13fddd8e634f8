/* For the forms of new and delete that the standard defines as a call to another form.
 * Not C: GCC makes no tail calls in Thumb-1, and a heap report must name the program's call.
 * Each clobbers r3 at most. */
#include "crt/asm.h"

/* Thumb-1's own branch reaches only 2 KiB. */
.macro jump target
#if !defined __thumb__ || defined __thumb2__
    b       \target
#elif defined __PIC__
    ldr     r3, 2f
1:  add     r3, pc
    bx      r3
    .balign 4
2:  .word   \target - (1b + 4)
#else
    ldr     r3, =\target
    bx      r3
    .ltorg
#endif
.endm

/* `own` is a second name, by which the nothrow forms tell that this one has not been replaced. */
.macro forward name, target, own, drop_size
function \name, weak
    .ifnb \own
    entry \own
    .endif
    .ifnb \drop_size
    movs    r1, r2
    .endif
    jump    \target
end \name
.endm

#ifdef __thumb__
.thumb
#endif
