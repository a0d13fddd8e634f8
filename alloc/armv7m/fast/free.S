/* alloc/free.c in Thumb-2. See engine.inc. */
#include "alloc/armv7m/fast/engine.inc"

.globl __keel_main_heap, __keel_free_linked
.weak __keel_heap_give, __keel_free_slowly

function __keel_free
entry free, weak
    mrs     ip, control
    load_address r1, __keel_gate
    ldr     r3, [r1, #GATE_HEAP]
    ldr     r2, [r1, #GATE_UNITS]
    ldr     r1, [r1, #GATE_FIRST]
    subs    r1, r0, r1
    orr     r1, r1, ip, lsl #31     /* an unprivileged caller's pointer seems out of range */
    subs    r2, r2, r1, ror #3      /* and so does a misaligned one */
    bls     1f
    lock
entry __keel_heap_give_quickly
    give_quickly

1:  movs    r1, r3
    beq     2f
    b.w     __keel_heap_give
    stand_in __keel_heap_merge_previous, __keel_heap_merge_next
    stand_in __keel_heap_list_large, __keel_heap_bad_block
2:  mov     r1, lr
    b.w     __keel_free_slowly
    .ltorg
end __keel_free
end free
