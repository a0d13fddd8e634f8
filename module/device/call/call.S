/* KEEL_MODULE_CALL, in Thumb-2 or in ARM state.
 * Not C:    it passes on arguments that it knows nothing about, and sets r9.
 * In:       chained:  the function's arguments, and ip = struct __keel_call.
 *           prefixed: as <keel/module_call_cxx.h> describes.
 * Out:      the function's result.
 * Clobbers: what the function does. */
#include "crt/asm.h"

#ifdef __thumb2__
.thumb
.macro call_ip
    blx     ip
.endm
#else
.arm
.macro call_ip
    mov     lr, pc
    bx      ip
.endm
#endif

/* In: ip = the record. r4 holds on to it across the call. */
.macro call_and_restore
    stmia   ip!, {r4, r9, lr}
    mov     r4, ip
    ldmia   ip, {r9, ip}
    call_ip
    ldmdb   r4, {r4, r9, lr}
.endm

function __keel_call_chained
    call_and_restore
    bx      lr
end __keel_call_chained

function __keel_call_prefixed
    mov     ip, r2
    cmp     r0, #0
    it      ne
    strne   r0, [sp]
    pop     {r0-r3}
    call_and_restore
    sub     sp, #16
    bx      lr
end __keel_call_prefixed

KEEL_STACK_FACT("module __keel_call_chained 0")
KEEL_STACK_FACT("module __keel_call_prefixed 0")
