/* alloc/malloc.c in Thumb-2. See engine.inc. */
#include "alloc/armv7m/fast/engine.inc"

.globl __keel_malloc_linked
.weak __keel_main_heap, __keel_heap_take_by_region, __keel_malloc_slowly

function __keel_malloc
entry malloc, weak
    mrs     r2, control
    mrs     ip, primask
    load_address r1, __keel_gate, GATE_SMALL
    load_address r3, __keel_main_heap, -AT_EXACT
    ldrb    r1, [r1, ip]            /* a masked caller reads the next byte, and finds the gate shut */
    orr     r2, r0, r2, lsl #31     /* unprivileged code seems to ask for too much */
    subs    r2, r2, r1
    bhs     3f
    exact_list r2
    cpsid   i

    /* take_quickly, for list r1. */
entry __keel_heap_take_quickly
    ldr     r2, [r3, r1, lsl #2]
    cbnz    r2, 1f
    ldr     r0, [r3, #AT_SPARE]
    ldr     r2, [r3, #AT_LIMIT]
    add     r1, r0, r1, lsl #3      /* the cut, less LIMIT_BIAS */
    cmp     r1, r2
    bhs.w   __keel_heap_search_small
    mov     r2, #SPARE << 8
    str     r2, [r1, #LIMIT_BIAS]!
    strb    r0, [r1]
    str     r1, [r3, #AT_SPARE]
    subs    r2, r1, r0
    strb    r2, [r0, #1]
    adds    r0, #HEADER_SIZE
    unmask_and_return

1:  ldrb    r0, [r2, #1]
    subs    r0, #LIMIT_BIAS + FREE_BITS
    cmp     r0, r1, lsl #3
    bne.w   __keel_heap_bad_head
    adds    r0, #LIMIT_BIAS
    strb    r0, [r2, #1]
    add     r3, r3, r1, lsl #2
    ldr     r1, [r2, #NEXT]
    strb    r2, [r2, r0]
    str     r1, [r3], #-NEXT
    cbz     r1, 2f
    ldr     r0, [r1, #BACK]
    cmp     r0, r2
    bne.w   __keel_heap_bad_link
    str     r3, [r1, #BACK]
2:  adds    r0, r2, #HEADER_SIZE
    unmask_and_return

3:  cmp     r2, r1, lsl #16         /* 0 if the gate is shut, and otherwise below BLOCK_MAX */
    blo.w   __keel_heap_mask_and_search
    load_address r1, __keel_gate, GATE_SMALL
    ldr     r1, [r1, #GATE_REGION - GATE_SMALL]
    cbz     r1, 5f
    b.w     __keel_heap_take_by_region
5:  mov     r1, lr
    b.w     __keel_malloc_slowly
    stand_in __keel_heap_search_small, __keel_heap_mask_and_search, __keel_heap_bad_head, \
        __keel_heap_bad_link
    .ltorg
end __keel_malloc
end malloc
