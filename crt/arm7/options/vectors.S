/* Where ARM7TDMI's vectors lead. Not C: each runs in a banked mode, and its stack may be the cause
 * of the failure. */
#include "crt/asm.h"
#include "crt/stack_paint.h"
#include "modes.h"

.arm

/* Stores r0-r3, r12 and the return address in the Undefined mode's stack, which is then free. */
.macro fail vector, offset
    .if \offset
    sub     lr, lr, #\offset
    .endif
    ldr     sp, =__und_stack_top
    push    {r0-r3, r12, lr}
    mov     r0, #\vector
    b       __keel_fault
.endm

.macro failing name, vector, offset
function \name
    fail    \vector, \offset
end \name
.endm

.macro unhandled name, vector
function __keel_unhandled_\name
    mov     r0, #\vector
    b       __keel_fault
end __keel_unhandled_\name
.endm

failing __keel_undefined, VECTOR_UNDEFINED, 0
failing __keel_prefetch_abort, VECTOR_PREFETCH_ABORT, 4
failing __keel_data_abort, VECTOR_DATA_ABORT, 8

/* What the entries below call if the program has no handler. The interrupted code's registers are
 * then on the mode's stack. */
unhandled swi, VECTOR_SWI
unhandled irq, VECTOR_IRQ
unhandled fiq, VECTOR_FIQ

/* Calls a plain C handler, in either state, then looks at its canary and the main stack's. */
.macro calling name, handler, mode, offset
function \name
    .if \offset
    sub     lr, lr, #\offset
    .endif
    push    {r0-r3, r12, lr}
    .globl  __keel_calls_\handler  /* the front redirects this if the handler only spins */
__keel_calls_\handler:
    bl      \handler
    adr     r0, 2f
    ldm     r0, {r0, r1, r2}
    ldr     r0, [r0]
    ldr     r1, [r1]
    cmp     r0, r2
    cmpeq   r1, r2
    ldmeq   sp!, {r0-r3, r12, pc}^
    mov     r0, #DEAD_CANARY
    b       __keel_fault
2:  .word   __\mode\()_stack_bottom, __stack_bottom, STACK_PAINT
end \name
.endm

calling __keel_swi, SWI_Handler, svc, 0
calling __keel_irq, IRQ_Handler, irq, 4
calling __keel_fiq, FIQ_Handler, fiq, 4

/* Sets the carry flag if lr lies between the two. */
.macro returns_within start, end
    ldr     r12, =\start
    cmp     lr, r12
    ldrhs   r12, =\end
    cmphs   r12, lr
.endm

/* A call through a null pointer comes here too. A reset is in Supervisor mode with IRQ and FIQ
 * masked, and a bootloader's return address is outside this image. */
function __keel_reset_vector
    mrs     r12, cpsr
    and     r12, r12, #PSR_MASKED | MODE_BITS
    cmp     r12, #PSR_MASKED | MODE_SVC
    beq     Reset_Handler
    returns_within __text_start, __text_end
    bhs     1f
    returns_within __ramfunc_start, __ramfunc_end
    blo     Reset_Handler
1:  mrs     r12, cpsr
    msr     cpsr_c, #PSR_MASKED | MODE_UNDEF
    msr     spsr_fc, r12
    mov     lr, #0
    fail    VECTOR_RESET, 0
end __keel_reset_vector

/* In:  r0 = the vector, SP at the six saved words, SPSR as at the exception.
 * Out: __keel_capture_fault(vector, saved, {psr, sp, lr} of the mode that failed), then the rest
 *      of the panic, in System mode. A main stack that is sound stays, for the hook's sake. */
function __keel_fault, weak
    mov     r1, sp
    mrs     r4, spsr
    and     r2, r4, #MODE_BITS
    cmp     r2, #MODE_USER
    moveq   r2, #MODE_SYSTEM
    orr     r2, r2, #PSR_MASKED
    msr     cpsr_c, r2
    mov     r5, sp
    mov     r6, lr
    msr     cpsr_c, #PSR_MASKED | MODE_SYSTEM
    ldr     r2, =__keel_panic_sp
    ldr     r3, =__stack_top
    cmp     sp, r2
    cmphs   r3, sp
    movlo   sp, r2
    bic     sp, sp, #7
    push    {r4-r7}
    mov     r2, sp
    bl      __keel_capture_fault
    bl      __keel_panic_finish
end __keel_fault
KEEL_STACK_FACT("panic __keel_fault")
