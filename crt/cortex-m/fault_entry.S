/* The vectors of faults and of interrupts that have no handler.
 * Not C: SP may be the cause, and a prologue that pushed through it would lock the core up.
 * In:    lr = EXC_RETURN.
 * Out:   __keel_capture_fault(code, frame, MSP), then __keel_panic_finish. */
#include <keel/panic.h>

#include "crt/asm.h"
#include "scb.h"

KEEL_STACK_FACT("panic __keel_unhandled")
KEEL_STACK_FACT("panic __keel_fault")
KEEL_STACK_FACT("panic __keel_report_fault")
KEEL_STACK_FACT("calls __keel_unhandled __keel_capture_fault __keel_panic_finish")
KEEL_STACK_FACT("calls __keel_report_fault __keel_capture_fault __keel_panic_finish")

function __keel_unhandled
    movs    r0, #KEEL_PANIC_UNHANDLED
    b       1f
entry __keel_fault, weak
entry __keel_report_fault
    movs    r0, #KEEL_PANIC_FAULT
1:  cpsid   i
    mov     r4, lr
    mov     r2, sp
    mov     r1, sp
    lsls    r3, r4, #29
    bpl     2f
    mrs     r1, psp

    /* A stack that is sound stays, since the hook may use objects in its older frames. */
2:  adr     r3, 9f
    ldm     r3, {r3, r5, r6, r7}
    cmp     r2, r3
    bhi     3f
    subs    r3, r5, r2
    cmp     r3, #127
    ble     4f
3:  mov     sp, r5
4:  bl      __keel_capture_fault

    /* Returns from the exception into __keel_panic_finish, privileged and masked, on the main stack.
     * The hook then runs below HardFault's priority, where a fault of its own can be taken. */
#if __ARM_ARCH_ISA_THUMB == 2
    /* A lazy save left pending would write through the broken stack at the hook's first float. */
    lsls    r3, r4, #27
    bmi     5f
    ldr     r0, =SCB + FPCCR
    ldr     r1, [r0]
    lsrs    r1, #1
    lsls    r1, #1
    str     r1, [r0]
5:
#endif
    /* The frame to return through. To reach handler mode it needs any exception number but 0. */
    lsls    r3, r4, #28
    bpl     6f
    subs    r7, #0xb
6:  subs    r6, #1
    push    {r6, r7}
    sub     sp, #24
    movs    r0, #0
    msr     control, r0
    movs    r0, #0x10               /* no floating-point state */
    orrs    r4, r0
    movs    r0, #4                  /* the main stack */
    bics    r4, r0
    bx      r4

    .balign 4
9:  .word   __stack_top, __keel_panic_sp, __keel_panic_finish, 0x0100000b
    .ltorg
end __keel_unhandled
