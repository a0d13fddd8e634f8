/* alloc/malloc.c in Thumb-2. See engine.inc. */
#include "alloc/armv7m/fast/engine.inc"

.globl __keel_malloc_linked
.weak __keel_main_heap, __keel_heap_take, __keel_malloc_slowly

function __keel_malloc
entry malloc, weak
    mrs     r2, control
    load_address ip, __keel_gate
    load_address r3, __keel_main_heap
    ldr     r1, [ip, #GATE_SMALL]
    orr     r2, r0, r2, lsl #31     /* unprivileged code seems to ask for too much */
    cmp     r2, r1
    bhs     3f
    exact_list
    lock
entry __keel_heap_take_quickly
    take_quickly

3:  cbz     r1, 4f
    cmp     r2, #BLOCK_MAX
    bhs     4f
    lock
    b.w     __keel_heap_search_large

4:  ldr     r1, [ip, #GATE_HEAP]
    cbz     r1, 5f
    b.w     __keel_heap_take
    stand_in __keel_heap_search_small, __keel_heap_search_large
    stand_in __keel_heap_bad_head, __keel_heap_bad_link
5:  mov     r1, lr
    b.w     __keel_malloc_slowly
    .ltorg
end __keel_malloc
end malloc
