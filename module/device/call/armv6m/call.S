/* KEEL_MODULE_CALL on ARMv6-M, which can store only low registers. ../call.S has the contract. */
#include "crt/asm.h"

.thumb

/* In: r4 = the record, whose first three words hold the caller's r4-r6. Out: ip = the return address. */
.macro call_and_restore
    mov     r6, lr
    ldr     r5, [r4, #16]
    mov     ip, r5
    ldr     r5, [r4, #12]
    mov     lr, r9
    mov     r9, r5
    mov     r5, lr
    blx     ip
    mov     r9, r5
    mov     ip, r6
    ldm     r4, {r4, r5, r6}
.endm

function __keel_call_chained
    push    {r0}
    mov     r0, ip
    stm     r0!, {r4, r5, r6}
    pop     {r0}
    mov     r4, ip
    call_and_restore
    bx      ip
end __keel_call_chained

function __keel_call_prefixed
    mov     r3, r2
    stm     r3!, {r4, r5, r6}
    mov     r4, r2
    cmp     r0, #0
    beq     1f
    str     r0, [sp]
1:  pop     {r0-r3}
    call_and_restore
    sub     sp, #16
    bx      ip
end __keel_call_prefixed

KEEL_STACK_FACT("module __keel_call_chained 4")
KEEL_STACK_FACT("module __keel_call_prefixed 0")
