/* alloc/give.c in Thumb-2. See engine.inc. A block runs from its header at r0 to the next one at r2. */
#include "alloc/armv7m/fast/engine.inc"

.macro save
    str     r4, [sp, #-8]!          /* a cycle less than push */
    str     lr, [sp, #4]
.endm

.macro return
    unlock
    pop     {r4, pc}
.endm

/* unlink_after, with the check of unlist. It leaves the way back in lr, and clobbers r1 and r4. A
 * block that was the last of its list goes on at `was_last`. */
.macro unlink block, was_last
    ldr     lr, [\block, #BACK]
    ldr     r4, [\block, #NEXT]
    ldr     r1, [lr, #NEXT]
    cmp     r1, \block
    bne     .Ldamaged_\block
    str     r4, [lr, #NEXT]
    cbz     r4, \was_last
    ldr     r1, [r4, #BACK]
    cmp     r1, \block
    bne     .Ldamaged_\block
    str     lr, [r4, #BACK]
.endm

/* The rest of unlist, for a block that was the last of its list. It goes on at `then`. */
.macro unmap then
    sub     r1, lr, r3
    subs    r1, #AT_RANGED - NEXT
    cmp     r1, #4 * RANGED_LISTS
    bhs     \then
    lsrs    r1, #2
    movs    r4, #1
    lsls    r4, r1
    ldr     r1, [r3, #AT_MAP]
    bics    r1, r4
    str     r1, [r3, #AT_MAP]
.endm

/* Adds the block to the unlisted one before it, whose tag is in r1, unless the next is free too. */
.macro extend at
    ldr     r1, [r2]
    lsls    r1, #24
    bcs     .Lsave_and_merge_next
    cmp     r1, r0, lsl #24
    bne     .Lreject
    ldr     r1, [r3, #\at + 4]
    cmp     r1, r0
    bne     .Lreject
    movs    r1, #SPARE + \at - AT_SPARE
    strb    r1, [r2]
    strb    r1, [r0, #1]            /* erase_header */
    str     r2, [r3, #\at + 4]
    unlock
    bx      lr
.endm

/* Moves r0 back over the listed block whose field is r1, and which is at r4 with its header in lr. */
.macro step_back
    cmp     r1, lr, lsr #8
    bne     .Lrestore_and_reject
    strb    r1, [r0, #1]            /* erase_header */
    mov     r0, r4
.endm

/* Sets r2 to the units from the pointer in r0 to the end of the first region, and the flags to `hi`
 * if it lies in that. */
.macro first_region
    ldr     r1, [r3, #AT_FIRST]
    ldr     r2, [r3, #AT_FIRST + 4]
    subs    r1, r0, r1
    subs    r2, r2, r1, ror #3
.endm

/* free has these same steps inline, and its copy serves if it is linked. */
function __keel_heap_give_quickly, weak
    give_quickly
end __keel_heap_give_quickly

/* The block is taken off the count beforehand, so that free can share every path and not pay for
 * that. Callers make a tail call or have checked the block, so lr is the address to blame. */
function __keel_heap_give
    cbz     r0, 2f
    ldr     r2, [r1, #AT_MASKS]
    cbnz    r2, 1f
    push    {r0, r1, r4, lr}
    bl      keel_heap_lock
    mov     r4, r0
    ldrd    r0, r3, [sp]
    mrs     ip, primask
    ldr     lr, [r3, #AT_UNWATCHED]
    first_region
    it      hi
    cmphi   lr, #0
    bls     3f
    bl      __keel_heap_give_quickly
4:  mov     r0, r4
    pop     {r1, r3, r4, lr}
    b       keel_heap_unlock
3:  bl      __keel_heap_give_held
    b       4b
2:  bx      lr

1:  mov     r3, r1
    lock
    mrs     r1, primask
    cbz     r1, .Lunprivileged
entry __keel_heap_give_held, local
    first_region
    bls     .Lfind_region
.Lin_region:
    ldr     r1, [r0, #-HEADER_SIZE]
    cmp     r2, r1, lsr #11
    blo     .Lreject_pointer
    cmp     r1, #BLOCK_MIN << 8
    blo     .Lreject_pointer
    ldr     r2, [r3, #AT_USED]
    sub     r1, r2, r1, lsr #8
    str     r1, [r3, #AT_USED]
    ldr     r1, [r3, #AT_PEAK]
    cmp     r2, r1
    it      hi
    strhi   r2, [r3, #AT_PEAK]
    mov     r2, #BLOCK_MAX / 8
    b.w     __keel_heap_give_quickly

.Lunprivileged:
    b       __keel_heap_unprivileged

.Lfind_region:
    ldr     r2, [r3, #AT_FIRST + 8]
1:  cbz     r2, .Lreject_pointer
    push    {r2}
    ldm     r2, {r1, r2}
    subs    r1, r0, r1
    subs    r2, r2, r1, ror #3
    pop     {r1}
    bhi     .Lin_region
    ldr     r2, [r1, #8]
    b       1b

.Lreject_pointer:
    subs    r0, #HEADER_SIZE
    b       1f
.Lrestore_and_reject:
    pop     {r4, lr}
entry __keel_heap_bad_block
.Lreject:
    ldr     r1, [r0]
    ldr     r2, [r3, #AT_USED]
    add     r2, r2, r1, lsr #8
    str     r2, [r3, #AT_USED]
1:  find_caller r2, r1
    mov     r1, r3
    b       __keel_heap_reject

.Lafter_spare:
    cmp     r1, #SPARE
    bne     .Lreject
    extend  AT_SPARE

    /* r1 = the header, r2 = the units that the region has left. */
entry __keel_heap_merge_previous
    cmp     r2, r1, lsr #11
    blo     .Lreject
    add     r2, r0, r1, lsr #8
    ubfx    r1, r1, #0, #11         /* the tag, and the bits that a live size has clear */
    cmp     r1, #RECENT
    bne     1f
    extend  AT_RECENT

1:  cmp     r1, #TAG_RANGED
    bhi     .Lafter_spare
    save
    ldr     r4, [r2]
    lsls    lr, r4, #24
    bcs     .Lmerge_next
    cmp     lr, r0, lsl #24
    bne     .Lrestore_and_reject

    /* r1 = the tag. */
.Lmerge_previous:
    cmp     r1, #TAG_RANGED
    bhi     .Lprevious_is_unlisted
    beq     .Lprevious_is_ranged
    subs    r4, r0, r1
    ldr     lr, [r4, #FREE_BITS]!
    step_back
    unlink  r0, 1f
1:  subs    r1, r2, r0
    cmp     r1, #EXACT_MAX
    bhi     .Lbecome_recent

    /* r1 = the size. The upper half of the header is 0. */
.Lattach_exact:
    add     r3, r3, r1, lsr #1
    adds    r1, #FREE_BITS
    strb    r1, [r0, #1]
    strb    r1, [r2]
    push_exact r0, r1, -BLOCK_MIN / 2
    return

    /* r1 = the size. */
entry __keel_heap_merge_next
    adds    r2, r0, r1
.Lsave_and_merge_next:
    save
    ldr     r4, [r2]
    lsl     lr, r4, #24

    /* r4 = the next header, lr = its tag in the top byte. */
.Lmerge_next:
    cmp     lr, r0, lsl #24
    bne     .Lrestore_and_reject
    cmp     r4, #(EXACT_MAX + 8) << 8
    bhs     .Lnext_is_large
    unlink  r2, 1f
1:  ldrb    r4, [r2, #1]
    adds    r1, r2, r4
    ldrb    r1, [r1, #-FREE_BITS]
    cmp     r1, r4
    bne     .Ldamaged_r2
.Lnext_is_unlinked:
    ldrb    r1, [r0]
    bic     r4, #7
    add     r2, r4
    lsls    r4, r1, #31             /* TAG_FREE_BIT */
    bcs     .Lmerge_previous
.Lattach:
    subs    r1, r2, r0
    cmp     r1, #EXACT_MAX
    bls     .Lattach_exact

    /* r1 = the size. */
.Lattach_ranged:
    adds    r4, r1, #FREE_BITS
    str     r4, [r0, #FIELD_COPY]
    str     r4, [r2, #-4]
    set_field r0, r4, r4
    movs    r4, #TAG_RANGED
    strb    r4, [r2]
    ranged_list .Llist, r1
    push_ranged r0, r1, 1f
.Ldone:
    return
1:  str     r0, [r1, #BACK]
    return
    wide_list .Llist, r1

    /* r1 = the size. */
entry __keel_heap_list_large
    cmp     r1, #BLOCK_MIN
    blo     .Lreject
    save
    adds    r2, r0, r1
    b       .Lattach_ranged

.Ldamaged_r0:
    mov     r2, r0
.Ldamaged_r2:
    pop     {r4, lr}
    report_damage

.Lnext_is_large:
    lsrs    r4, #8
    orr     r1, r4, #RECENT - SPARE
    cmp     r1, #RECENT
    beq     .Lnext_is_unlisted
    ldr     r1, [r2, #FIELD_COPY]
    cmp     r1, r4
    bne     .Ldamaged_r2
    unlink  r2, 1f
2:  ldr     r4, [r2, #FIELD_COPY]
    b       .Lnext_is_unlinked
1:  unmap   2b
    ldr     r4, [r2, #FIELD_COPY]
    b       .Lnext_is_unlinked

.Lprevious_is_ranged:
    ldr     r1, [r0, #-4]
    bic     r4, r1, #7
    subs    r4, r0, r4
    ldr     lr, [r4]
    step_back
    unlink  r0, 1f
2:  subs    r1, r2, r0
    b       .Lattach_ranged
1:  unmap   2b
    subs    r1, r2, r0
    b       .Lattach_ranged

    /* Blocks are often freed in the order of their addresses. */
.Lbecome_recent:
    movs    r1, #RECENT
    strb    r1, [r2]
    strb    r1, [r0, #1]
    ldr     r1, [r3, #AT_RECENT + 4]
    ldr     r4, [r3, #AT_RECENT]
    str     r2, [r3, #AT_RECENT + 4]
    str     r0, [r3, #AT_RECENT]
    mov     r2, r1
    movs    r0, r4
    bne     .Lattach
    return

    /* r4 = its kind. */
.Lnext_is_unlisted:
    adds    r1, r3, r4
    ldr     lr, [r1, #AT_SPARE - SPARE]
    ldrb    r1, [r0]
    cmp     lr, r2
    bne     .Ldamaged_r2
    lsls    lr, r1, #31             /* TAG_FREE_BIT */
    bcs     .Lbetween_free_blocks
    adds    r2, r3, r4
    str     r0, [r2, #AT_SPARE - SPARE]
    cmp     r4, #SPARE
    strb    r4, [r0, #1]
    mov     r4, #0
    strh    r4, [r0, #2]
    bne     .Ldone
    ldr     r1, [r3, #AT_LIMIT]
    add     r0, #WINDOW_MIN
    cmp     r1, r0
    it      hi
    strhi   r0, [r3, #AT_LIMIT]
    return

.Lbetween_free_blocks:
    add     lr, r3, r4
    ldr     r2, [lr, #AT_SPARE + 4 - SPARE]
    subs    r4, #SPARE
    it      eq
    streq   r4, [r3, #AT_LIMIT]
    movs    r4, #0
    str     r4, [lr, #AT_SPARE - SPARE]
    str     r4, [lr, #AT_SPARE + 4 - SPARE]
    b       .Lmerge_previous

    /* r1 = its kind, if the tag is sound. */
.Lprevious_is_unlisted:
    orr     r4, r1, #RECENT - SPARE
    cmp     r4, #RECENT
    bne     .Lrestore_and_reject
    adds    r4, r3, r1
    ldr     lr, [r4, #AT_SPARE + 4 - SPARE]
    cmp     lr, r0
    bne     .Lrestore_and_reject
    strb    r1, [r2]
    strb    r1, [r0, #1]            /* erase_header */
    str     r2, [r4, #AT_SPARE + 4 - SPARE]
    return
end __keel_heap_give
