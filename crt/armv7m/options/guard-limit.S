/* The stack guard on ARMv8-M mainline. Not C: see crt/steps.h. */
#include "crt/steps.h"

/* By value, to keep this object ARMv7-M. */
.macro msr_msplim_r0
    .inst.w 0xf380880a
.endm

step 20, stack_limit, __stack_bottom
    ldm     r7!, {r0}
    msr_msplim_r0

.weak __keel_null_guard_release

function keel_stack_guard_release
    push    {r4, lr}
    movs    r0, #0
    msr_msplim_r0
    bl      __keel_null_guard_release
    pop     {r4, pc}
end keel_stack_guard_release
