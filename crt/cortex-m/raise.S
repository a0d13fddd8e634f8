/* __keel_panic and its kin. Not C: the caller may be a task with no stack to spare, or with no right
 * to keel's variables, so this touches no memory until it is privileged and on the main stack.
 * In:  r0 to r3 as __keel_panic takes them.
 * Out: __keel_panic_record, then __keel_panic_finish. */
#include "crt/asm.h"

function __keel_panic
entry __keel_panic_with
#if KEEL_SMALL
entry __keel_fail
#endif
    cpsid   i
    mov     r4, sp
    mov     r12, r4
    mrs     r5, primask
    subs    r5, #1
    beq     1f
    .globl  __keel_panic_trap
__keel_panic_trap:
    udf     #0
1:  msr     control, r5
    isb
    push    {r0-r5}
    mov     r0, sp
    bl      __keel_panic_record
    bl      __keel_panic_finish
end __keel_panic
