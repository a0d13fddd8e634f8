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

/* The first half of unlink_block. It leaves the way back in lr and the next in r4, and clobbers r1. */
.macro unlink_back block
    ldr     lr, [\block, #BACK]
    ldr     r4, [\block, #NEXT]
    ldr     r1, [lr, #NEXT]
    cmp     r1, \block
    bne     .Ldamaged_\block
    str     r4, [lr, #NEXT]
.endm

.macro unlink_next block
    ldr     r1, [r4, #BACK]
    cmp     r1, \block
    bne     .Ldamaged_\block
    str     lr, [r4, #BACK]
.endm

.macro unlink_exact block
    unlink_back \block
    cbz     r4, .Lunlinked\@
    unlink_next \block
.Lunlinked\@:
.endm

/* unlist. It goes on at `name`, and unlist_inner holds the rarer half. */
.macro unlist name, block
    unlink_back \block
    cbnz    r4, \name\()_inner
    sub     r1, lr, r3
    cmp     r1, #AT_RANGED + 4 * RANGED_LISTS - NEXT
    bhs     \name
    lsrs    r1, #2
    mvn     r4, #1 << ((AT_RANGED - NEXT) / 4 - 1)
    rors    r4, r1
    ldr     r1, [r3, #AT_MAP]
    ands    r1, r4
    str     r1, [r3, #AT_MAP]
\name:
.endm

.macro unlist_inner name, block
\name\()_inner:
    unlink_next \block
    b       \name
.endm

/* Moves r2 on over the exact block there. With `load_tag`, it leaves the tag at r0 in r1. */
.macro absorb_exact load_tag
    unlink_exact r2
    ldrb    r4, [r2, #1]
    add     r2, r4
    ldrb    lr, [r2, #-FREE_BITS]!
    .if \load_tag
    ldrb    r1, [r0]
    .endif
    cmp     lr, r4
    bne     .Lnext_has_wrong_size
.endm

/* extend_unlisted, once that is known to end at r0. */
.macro extend_to_r2 kind
    movs    r1, #\kind
    strb    r1, [r2]
    strb    r1, [r0, #1]            /* erase_header */
    str     r2, [r3, #AT_SPARE + 4 + \kind - SPARE]
.endm

/* Adds the block to the unlisted one before it, unless the next is free too. */
.macro extend kind, next_is_free
    ldr     ip, [r3, #AT_SPARE + 4 + \kind - SPARE]
    ldr     r1, [r2]
    cmp     ip, r0
    bne     .Lreject
    lsls    ip, r1, #24
    bcs     \next_is_free
    cmp     ip, r0, lsl #24
    bne     .Lreject
    extend_to_r2 \kind
    unmask_and_return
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

/* The block is taken off the count beforehand, so that free can share every path and not pay for
 * that. Callers make a tail call or have checked the block, so lr is the address to blame. */
function __keel_heap_give
    subs    r3, r1, #AT_EXACT
entry __keel_heap_give_by_region
    cbz     r0, 2f
    ldr     r2, [r3, #AT_MASKS]
    cbnz    r2, 1f
    call_lock
    ldrh    lr, [r3, #AT_UNWATCHED]
    first_region
    bic     lr, ip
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

1:  lock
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
    cmp     ip, #0
    beq.w   __keel_heap_give_quickly

    /* The same, for a caller that has masked interrupts, or a link without free. */
entry __keel_heap_give_quickly, weak
    ldr     r1, [r0, #-HEADER_SIZE]!
    lsrs    r1, #8
    cmp     r2, r1, ror #3
    blo     .Lreject
    adds    r2, r0, r1
    save
    ldr     r4, [r2]
    eor     r1, r4, r0
    lsls    r1, #24
    bne     .Lrestore_and_reject
    lsls    r1, r4, #24
    bcs     .Lmerge_next
    ldrb    r1, [r0]
    b       .Lnext_is_merged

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
    adds    r1, r3, #AT_EXACT
    b       __keel_heap_reject

.Lafter_spare:
    extend  SPARE, .Lspare_meets_free
.Lspare_meets_free:
    save
    mov     r4, r1
    b       .Lcheck_and_merge_next

    /* Blocks that are freed in order sweep up the holes between them. r1 = the next header. */
.Lsweep:
    cmp     ip, r0, lsl #24
    bne     .Lreject
    save
    mov     r4, r1
    cmp     r4, #(EXACT_MAX + 8) << 8
    bhs     .Lnext_is_large
    absorb_exact 0
    extend_to_r2 RECENT
    return

    /* r1 = the header, r2 = the units that the region has left. */
entry __keel_heap_merge_previous
    cmp     r2, r1, lsr #11
    blo     .Lreject
    add     r2, r0, r1, lsr #8
    ubfx    r1, r1, #0, #11         /* the tag, and the bits that a live size has clear */
    cmp     r1, #SPARE
    blo     1f
    beq     .Lafter_spare           /* any other value fails the recent block's checks */
    extend  RECENT, .Lsweep

1:  save
    ldr     r4, [r2]
    lsls    ip, r4, #24
    bcs     .Lcheck_and_merge_next
    cmp     ip, r0, lsl #24
    bne     .Lrestore_and_reject

    /* r1 = the tag. */
.Lmerge_previous:
    cmp     r1, #TAG_RANGED
    bhs     .Lprevious_is_large
    subs    r4, r0, r1
    ldr     lr, [r4, #FREE_BITS]!
    step_back
    unlink_exact r0
    subs    r1, r2, r0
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

    /* r1 = the size, r2 = the next header, ip = its tag in the top byte. */
entry __keel_heap_merge_next
    save
    mov     r4, r2
    adds    r2, r0, r1

    /* r4 = the next header. */
.Lcheck_and_merge_next:
    cmp     ip, r0, lsl #24
    bne     .Lrestore_and_reject
.Lmerge_next:
    cmp     r4, #(EXACT_MAX + 8) << 8
    bhs     .Lnext_is_large
    absorb_exact 1
.Lnext_is_merged:
    lsls    r4, r1, #31             /* TAG_FREE_BIT */
    bcs     .Lmerge_previous
.Lattach:
    subs    r1, r2, r0
    cmp     r1, #EXACT_MAX
    bls     .Lattach_exact

    /* r1 = the size. */
.Lattach_ranged:
    lsrs    r4, r1, #8
    strh    r4, [r0, #2]
.Lhas_upper_half:
    adds    r4, r1, #FREE_BITS
    strb    r4, [r0, #1]
    str     r4, [r0, #FIELD_COPY]
    str     r4, [r2, #-4]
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
    b       .Lhas_upper_half

.Lnext_has_wrong_size:
    subs    r0, r2, r4
    adds    r0, #FREE_BITS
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
    unlist  .Lnext_is_unlinked, r2
    ldr     r4, [r2, #FIELD_COPY]
    ldrb    r1, [r0]
    bic     r4, #7
    add     r2, r4
    lsls    r4, r1, #31             /* TAG_FREE_BIT */
    bcs     .Lmerge_previous
    subs    r1, r2, r0
    b       .Lattach_ranged
    unlist_inner .Lnext_is_unlinked, r2

.Lprevious_is_large:
    bhi     .Lprevious_is_unlisted
    ldr     r1, [r0, #-4]
    bic     r4, r1, #7
    subs    r4, r0, r4
    ldr     lr, [r4]
    step_back
    unlist  .Lprevious_is_unlinked, r0
    subs    r1, r2, r0
    ldr     r4, [r0, #FIELD_COPY]
    subs    r4, r1, r4
    cmp     r4, #EXACT_MAX
    bhi     .Lattach_ranged
    movs    r1, #0
    strh    r1, [r0, #2]

    /* Blocks are often freed in the order of their addresses. The upper half of the header is 0. */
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
    unlist_inner .Lprevious_is_unlinked, r0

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
    adds    r2, r3, r4
    ldr     r2, [r2, #AT_SPARE + 4 - SPARE]
    forget  r4, lr
    b       .Lmerge_previous

    /* r1 = its kind, if the tag is sound. */
.Lprevious_is_unlisted:
    cmp     r1, #SPARE
    it      ne
    movne   r1, #RECENT
    adds    r4, r3, r1
    ldr     lr, [r4, #AT_SPARE + 4 - SPARE]
    cmp     lr, r0
    bne     .Lrestore_and_reject
    strb    r1, [r2]
    strb    r1, [r0, #1]            /* erase_header */
    str     r2, [r4, #AT_SPARE + 4 - SPARE]
    return
end __keel_heap_give
