/* __keel_panic and its kin. Not C: the caller may be a task with no stack to spare, so this moves to
 * the main stack first. A script of the program's own defines no such stack.
 * In:  r0 to r3 as __keel_panic takes them.
 * Out: __keel_panic_record, then __keel_panic_finish. */
#include "crt/asm.h"
#include "modes.h"

.weak __keel_stacks_start, __keel_stacks_end, __keel_panic_sp

.arm
function __keel_panic
entry __keel_panic_with
#if KEEL_SMALL
entry __keel_fail
#endif
    mov     r12, sp
    mrs     r4, cpsr
    orr     r5, r4, #PSR_MASKED
    msr     cpsr_c, r5
    tst     r4, #MODE_BITS & ~MODE_USER
    bne     1f
    .globl  __keel_panic_trap
__keel_panic_trap:
    udf     #0
1:  adr     r4, 9f
    ldm     r4, {r4, r5, r6}
    cmp     sp, r4
    cmphs   r5, sp
    bhs     2f
    cmp     r6, #0
    movne   sp, r6
2:  push    {r0-r3, r12, lr}
    mov     r0, sp
    bl      __keel_panic_record
    bl      __keel_panic_finish
9:  .word   __keel_stacks_start, __keel_stacks_end, __keel_panic_sp
end __keel_panic
