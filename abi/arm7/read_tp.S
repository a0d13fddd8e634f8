/* Returns the thread pointer. Not C: the compilers keep values in r1 to r3 across the call. */
#include "crt/asm.h"

#ifdef __thumb__
.thumb
#endif
.weak __keel_step_tls, __stack_bottom, __keel_stacks_end

function __aeabi_read_tp, weak
    .reloc ., R_ARM_NONE, __keel_step_tls
    ldr     r0, =__keel_running
    ldr     r0, [r0]
    cmp     r0, #0
    beq     1f
    ldr     r0, [r0]
    bx      lr
    /* The test of on_task_stack. */
1:  ldr     r0, =__keel_stacks_end
    subs    r0, #1
    cmp     sp, r0
    bhi     2f
    ldr     r0, =__stack_bottom
    cmp     sp, r0
    blo     2f
    ldr     r0, =__tls_pointer
    bx      lr
2:  mov     r0, lr
    bl      __keel_no_task_state
    .ltorg
end __aeabi_read_tp
