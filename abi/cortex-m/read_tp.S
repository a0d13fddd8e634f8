/* Returns the thread pointer. Not C: the compilers keep values in r1 to r3 across the call. */
#include "crt/asm.h"

.thumb
.weak __keel_step_tls

function __aeabi_read_tp, weak
    .reloc ., R_ARM_NONE, __keel_step_tls
    ldr     r0, =__keel_running
    ldr     r0, [r0]
    cmp     r0, #0
    beq     1f
    ldr     r0, [r0]
    bx      lr
1:  mrs     r0, control
    lsls    r0, #30                 /* SPSEL */
    bmi     2f
    ldr     r0, =__tls_pointer
    bx      lr
2:  mov     r0, lr
    bl      __keel_no_task_state
    .ltorg
end __aeabi_read_tp
