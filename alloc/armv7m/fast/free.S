/* alloc/free.c in Thumb-2. See engine.inc. */
#include "alloc/armv7m/fast/engine.inc"

.globl __keel_main_heap, __keel_free_linked
.weak __keel_heap_give_by_region, __keel_free_slowly

function __keel_free
entry free, weak
    mrs     ip, primask
    load_address r3, __keel_gate
    ldr     r1, [r3, ip, lsl #2]    /* `units`, or `zero` for a masked caller */
    ldr     r2, [r3, #GATE_FIRST]
    ldr     r3, [r3, #GATE_REGION]
    subs    r2, r0, r2
    mrs     ip, control
    orr     r2, r2, ip, lsl #31     /* an unprivileged caller's pointer seems out of range */
    subs    r2, r1, r2, ror #3      /* and so does a misaligned one */
    bls     1f
    cpsid   i

    /* r0 = the pointer, r2 = the units from there to the end of its region. */
entry __keel_heap_give_quickly
    ldr     r1, [r0, #-HEADER_SIZE]!
    tst     r1, #TAG_FREE_BIT
    bne.w   __keel_heap_merge_previous
    lsrs    r1, #8
    cmp     r2, r1, ror #3          /* a free or misaligned size is out of range too */
    blo.w   __keel_heap_bad_block
    ldr     r2, [r0, r1]
    lsls    ip, r2, #24
    bcs.w   __keel_heap_merge_next
    cmp     ip, r0, lsl #24
    bne.w   __keel_heap_bad_block
    sub     r2, r1, #BLOCK_MIN
    cmp     r2, #EXACT_MAX - BLOCK_MIN
    bhi.w   __keel_heap_list_large
    add     ip, r1, #FREE_BITS
    add     r3, r3, r1, lsr #1
    ldr     r2, [r3, #AT_EXACT - BLOCK_MIN / 2]!
    strb    ip, [r0, r1]
    strb    ip, [r0, #1]
    link_exact r0, r2
    unmask_and_return

1:  cbz     r3, 2f
    b.w     __keel_heap_give_by_region
2:  mov     r1, lr
    b.w     __keel_free_slowly
    stand_in __keel_heap_merge_previous, __keel_heap_merge_next, __keel_heap_list_large, \
        __keel_heap_bad_block
    .ltorg
end __keel_free
end free
