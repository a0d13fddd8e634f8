/* The code of a gate, in the instructions that every Thumb core has.
 * Not C: it passes on arguments that it knows nothing about, and sets r9 and sp. */
#include "crt/asm.h"
#include <keel/module_asm.h>

.thumb

/* What keel_gate_open copies to the start of a gate. The gate's other words follow it. */
.section .rodata.__keel_gate_code, "a", %progbits
.balign 4
.globl __keel_gate_code
__keel_gate_code:
    push    {r4-r6, lr}
    adr     r4, 1f
    ldm     r4!, {r5}
    bx      r5
.balign 4
1:

/* In: the function's arguments, r4-r6 and lr pushed, and r4 -> {function, stack bytes, module}. */
function __keel_gate_enter
    ldm     r4, {r4, r5, r6}
    mov     ip, r4
    mov     lr, r6
    mov     r4, sp
    subs    r6, r4, r5
    lsls    r6, r6, #30         /* carry: the arguments would start on an odd word */
    bcc     2f
    sub     sp, #4
    b       2f
1:  adds    r6, r4, r5
    ldr     r6, [r6, #16]
    push    {r6}
2:  subs    r5, #4
    bcs     1b
    mov     r5, r9
    mov     r9, lr
    __keel_call_ip
    mov     r9, r5
    mov     sp, r4
    keel_return 6
end __keel_gate_enter

/* The copy of the arguments counts as the module's. */
KEEL_STACK_FACT("module __keel_gate_enter 20")
