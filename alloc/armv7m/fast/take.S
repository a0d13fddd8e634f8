/* alloc/take.c in Thumb-2. See engine.inc. */
#include "alloc/armv7m/fast/engine.inc"

.macro search_begin
    str     r4, [sp, #-12]!         /* a cycle less than push */
    str     r5, [sp, #4]
    str     lr, [sp, #8]
.endm

.macro search_return
    adds    r0, #HEADER_SIZE
    unlock
    pop     {r4, r5, pc}
.endm

/* Leaves the start of an unlisted block in r5, and in `rest` what it would leave after a cut. */
.macro weigh at, rest
    ldr     \rest, [r3, #\at + 4]
    ldr     r5, [r3, #\at]
    subs    \rest, \rest, r5
    subs    \rest, \rest, r1
.endm

/* Leaves the head of ranged list r2 in r0, its address in lr, and in r4 the field of what it would
 * leave. */
.macro weigh_head too_short
    add     lr, r3, r2, lsl #2
    ldr     r0, [lr, #AT_RANGED]!
    ldr     r4, [r0, #FIELD_COPY]
    ldr     r5, [r0]
    cmp     r4, r5, lsr #8
    bne     .Lhead_is_damaged
    subs    r4, r4, r1
    blo     \too_short
.endm

/* pop_ranged, after weigh_head. It goes on at `name`, and new_head holds the rarer half. */
.macro pop_ranged name
    ldr     r5, [r0, #NEXT]
    str     r5, [lr], #-NEXT
    cbnz    r5, \name\()_new_head
    mov     r5, #1 << 31
    lsrs    r5, r2
    ldr     r2, [r3, #AT_MAP]
    bics    r2, r5
    str     r2, [r3, #AT_MAP]
\name:
.endm

.macro new_head name
\name\()_new_head:
    ldr     r2, [r5, #BACK]
    cmp     r2, r0
    bne     .Lhead_is_damaged
    str     lr, [r5, #BACK]
    b       \name
.endm

/* Makes a live block of the front of the detached one at r0. It leaves the rest in r5, and in r2 the
 * tag for its header. */
.macro cut
    set_field r0, r1, r5
    adds    r5, r0, r1
    uxtb    r2, r0
.endm

/* Opens a window of lr bytes on the spare at r5, or of `most` if that is less. Clobbers `most`. */
.macro open_window most
    str     lr, [r3, #AT_WINDOW]
    cmp     \most, lr
    it      gt
    movgt   \most, lr
    add     \most, r5
    str     \most, [r3, #AT_LIMIT]
.endm

/* r0 and r4 are the words at r5, and r4 is not 0. If the first that is not 0 is the head of an exact
 * list, this goes on with the head in r0, its address in r5 and its offset in r4. */
.macro first_of_pair otherwise
    cbnz    r0, .Lfirst\@
    adds    r5, #4
    mov     r0, r4
.Lfirst\@:
    subs    r4, r5, r3
    bhs     \otherwise
.endm

/* The request is counted beforehand, so that malloc can share every path and not pay for that. */
KEEL_STACK_FACT("recursion __keel_heap_take_held 1")
function __keel_heap_take
    subs    r3, r1, #AT_EXACT
entry __keel_heap_take_by_region
    ldr     r2, [r3, #AT_MASKS]
    cbnz    r2, 1f
    call_lock
    bl      __keel_heap_take_held
    cbz     r0, 2f
    str     r0, [sp]
    mov     r0, r4
    bl      keel_heap_unlock
    pop     {r0, r1, r4, pc}
2:  mov     r0, r4
    bl      keel_heap_unlock
    pop     {r1, r3, r4, lr}
    b       .Lretry

1:  lock
    mrs     r1, primask
    cbz     r1, .Lunprivileged
entry __keel_heap_take_held, local
    str     r0, [r3, #AT_ASKED]
    subs    r2, r0, #SMALL_END
    bhs     .Lcount_large
    exact_list r2
    ldr     r2, [r3, #AT_USED]
    add     r2, r2, r1, lsl #3
    adds    r2, #LIMIT_BIAS
    str     r2, [r3, #AT_USED]
    cmp     ip, #0
    beq.w   __keel_heap_take_quickly

    /* The same, for a caller that has masked interrupts, or a link without malloc. */
entry __keel_heap_take_quickly, weak
    search_begin
    lsls    r4, r1, #2
    adds    r5, r3, r4
    lsls    r0, r1, #3
    add     r1, r0, #LIMIT_BIAS
    ldr     r2, [r5]
    cbz     r2, 1f
    mov     r0, r2
    b       .Lsplit_exact
1:  weigh   AT_SPARE, r2
    ldr     r4, [r3, #AT_LIMIT]
    add     r0, r5
    cmp     r0, r4
    blo     .Lcut_spare
    b       .Lsearch_small

.Lunprivileged:
    b       __keel_heap_unprivileged

    /* r1 = the size. */
.Lrefuse:
    pop     {r4, r5, lr}
    ldr     r2, [r3, #AT_USED]
    ldr     r0, [r3, #AT_ASKED]
    subs    r2, r2, r1
    str     r2, [r3, #AT_USED]
    /* malloc does not note its request, which only a hook would want exactly. */
    subs    r1, #HEADER_SIZE
    subs    r2, r1, r0
    cmp     r1, #BLOCK_MIN - HEADER_SIZE
    it      eq
    lsreq   r2, #1
    cmp     r2, #8
    it      hs
    movhs   r0, r1
.Lrefuse_uncounted:
    mov     r1, r0
    ldr     r0, [r3, #AT_MASKS]
    unlock
    cbz     r0, 2f
.Lretry:
    adds    r3, #AT_EXACT
    push    {r1, r3, r4, lr}
    mov     r0, r3
    bl      __keel_heap_retry
    cmp     r0, #0
    pop     {r0, r1, r4, lr}
    bne     __keel_heap_take
    movs    r0, #0
2:  bx      lr

.Lcount_large:
    cmp     r0, #BLOCK_MAX
    bhs     .Lrefuse_uncounted
    add     r1, r0, #HEADER_SIZE + 7
    bic     r1, #7
    ldr     r2, [r3, #AT_USED]
    add     r2, r1
    str     r2, [r3, #AT_USED]
    b       1f

    /* r0 = the request. From here on r1 is the block's size, and r4, r5 and lr are saved. */
entry __keel_heap_mask_and_search
    cpsid   i
1:  search_begin
    adds    r0, #HEADER_SIZE + 7
    bic     r1, r0, #7
    ranged_list .Lsearch, r1, 0
    ldr     r4, [r3, #AT_MAP]
    lsls    r4, r2
    beq     .Llists_are_short
    clz     r4, r4
    add     r2, r4
    weigh_head .Lhead_is_short
    cmp     r4, #LOOSE_FIT
    bhs     .Lloose_fit
.Lpop_large:
    pop_ranged .Lsplit
    cmp     r4, #SLIVER
    blo     .Lno_rest
.Lcut_and_list:
    cut
    orr     r2, r2, r4, lsl #8
    str     r2, [r5]
    adds    r2, r5, r4

    /* r5 = a block whose header has the field in r4, r2 = their sum. If it is ranged, it has its tag. */
.Llist:
    cmp     r4, #EXACT_MAX + FREE_BITS
    bhi     .Llist_ranged
    strb    r4, [r2, #-FREE_BITS]
    add     r3, r3, r4, lsr #1
    push_exact r5, r4, -BLOCK_MIN / 2 - FREE_BITS / 2
    search_return
    new_head .Lsplit

.Llist_ranged:
    str     r4, [r5, #FIELD_COPY]
    str     r4, [r2, #-4 - FREE_BITS]
    ranged_list .Llist_rest, r4
    push_ranged r5, r4, 1f
    search_return
1:  str     r5, [r4, #BACK]
    search_return
    wide_list .Llist_rest, r4

.Lhead_is_short:
    adds    r2, #1
    b       .Lsearch
    wide_list .Lsearch, r1, 0

    /* r0 is loaded again, for want of registers. */
.Lloose_fit:
    ldr     r5, [r3, #AT_RECENT + 4]
    ldr     r0, [r3, #AT_RECENT]
    subs    r5, r5, r0
    subs    r5, r5, r1
    cmp     r5, r4
    ldr     r0, [lr]
    bhs     .Lpop_large
.Llists_are_short:
    weigh   AT_RECENT, r2
    movs    r4, #RECENT
    cmp     r2, #BLOCK_MAX
    blo     .Lcut_unlisted
    weigh   AT_SPARE, r2
    blo     .Lrefuse
    b       .Lcut_spare

    /* r5 = the spare, r2 = what it leaves, lr = its last window. */
.Lrenew_window:
    usat    lr, #WINDOW_BITS, lr, lsl #1
    adds    r4, r2, r1
    subs    r4, #SPARE_MARGIN
    open_window r4
.Lcut_spare:
    movs    r4, #SPARE

    /* r4 = a kind, r5 = that block, r2 = what it leaves. It stays what it is if that is enough. */
.Lcut_unlisted:
    mov     r0, r5
    add     r5, r1
    cmp     r2, #BLOCK_MIN
    blo     .Lall_of_unlisted
    adds    r2, r3, r4
    lsls    r4, #8
    str     r4, [r5]
    str     r5, [r2, #AT_SPARE - SPARE]
    strb    r0, [r5]
    set_field r0, r1, r4
    search_return

.Lall_of_unlisted:
    forget  r4, r5
    adds    r4, r2, #FREE_BITS
.Lno_rest:
    subs    r4, #FREE_BITS
    ldr     r2, [r3, #AT_USED]
    add     r1, r4
    add     r2, r4
    strb    r0, [r0, r1]
    str     r2, [r3, #AT_USED]
    set_field r0, r1, r4
    search_return

.Lhead_is_damaged:
    pop     {r4, r5, lr}
    mov     r2, r0
    b       1f
entry __keel_heap_bad_link
    ldrb    r0, [r2, #1]            /* take_quickly has moved r3 to the list */
    sub     r3, r3, r0, lsr #1
    adds    r3, #BLOCK_MIN / 2 + NEXT - AT_EXACT
entry __keel_heap_bad_head
1:  report_damage

    /* r0 = the spare's start, r1 = where a cut would end, less LIMIT_BIAS. */
entry __keel_heap_search_small
    search_begin
    subs    r1, r1, r0
    adds    r1, #LIMIT_BIAS
.Lsearch_small:
    ldr     r2, [r3, #AT_MAP]
    clz     r2, r2
    cmp     r2, #SNUG_LISTS
    bhs     .Lnothing_snug
    weigh_head .Lhead_is_damaged
.Lpop_small:
    pop_ranged .Lcut_small
    cmp     r4, #BLOCK_MIN
    blo     .Lno_rest
    cut

    /* More small requests are likely to follow, so the rest becomes the spare. */
    orr     r2, #SPARE << 8
    str     r2, [r5]
    adds    r1, r5, r4
    lsrs    r2, #8
    strb    r2, [r1, #-FREE_BITS]!
    ldr     lr, [r3, #AT_WINDOW]
    cmp     lr, #2 * WINDOW_MIN
    it      hs
    lsrhs   lr, #1
    subs    r4, #SPARE_MARGIN + FREE_BITS
    open_window r4
    ldr     r2, [r3, #AT_SPARE + 4]
    ldr     r4, [r3, #AT_SPARE]
    str     r5, [r3, #AT_SPARE]
    str     r1, [r3, #AT_SPARE + 4]
    cbz     r2, 1f
    mov     r5, r4
    adds    r2, #FREE_BITS
    subs    r4, r2, r5
    cmp     r4, #EXACT_MAX + FREE_BITS
    bhi     2f
    strb    r4, [r5, #1]
    strb    r4, [r2, #-FREE_BITS]
    add     r3, r3, r4, lsr #1
    push_exact r5, r4, -BLOCK_MIN / 2 - FREE_BITS / 2
1:  search_return
    new_head .Lcut_small
2:  movs    r1, #TAG_RANGED
    strb    r1, [r2, #-FREE_BITS]
    set_field r5, r4, r1
    b       .Llist_ranged

.Lnothing_snug:
    add     r5, r3, r1, lsr #1
    ldrd    r0, r4, [r5, #AT_EXACT + 4 - BLOCK_MIN / 2]!
    .rept NEAR_LISTS / 2 - 1
    orrs    r4, r0
    bne     2f
    ldrd    r0, r4, [r5, #8]!
    .endr
    orrs    r4, r0
    beq     3f
2:  first_of_pair 3f

    /* r0 = the head of an exact list, r5 = its address, r4 = its offset. */
.Lsplit_exact:
    ldrb    lr, [r0, #1]
    ldr     r2, [r0, #NEXT]
    sub     r4, lr, r4, lsl #1
    cmp     r4, #LIMIT_BIAS + FREE_BITS
    bne     .Lhead_is_damaged
    str     r2, [r5], #-NEXT
    cbz     r2, 1f
    ldr     r4, [r2, #BACK]
    cmp     r4, r0
    bne     .Lhead_is_damaged
    str     r5, [r2, #BACK]
1:  sub     r4, lr, r1
    cmp     r4, #BLOCK_MIN
    bhs     .Lcut_and_list
    b       .Lno_rest

    /* r4 = the field of what the first ranged head would leave, or BLOCK_MAX if there is none. */
3:  mov     r4, #BLOCK_MAX
    cmp     r2, #RANGED_LISTS
    beq     4f
    weigh_head .Lhead_is_damaged
4:  weigh   AT_SPARE, r2
    cmp     r2, r4
    bhs     5f
    /* The spare will do, unless a queue has drained into a smaller block, a window's worth. */
    ldr     r0, [r3, #AT_RECENT + 4]
    ldr     r4, [r3, #AT_RECENT]
    ldr     lr, [r3, #AT_WINDOW]
    subs    r0, r0, r4
    subs    r4, r0, r1
    cmp     r4, r2
    bhs     .Lrenew_window
    cmp     r0, lr
    blo     .Lrenew_window
    mov     r4, r2
5:  weigh   AT_RECENT, r2
    cmp     r2, r4
    bhs     6f
    mov     r0, r5
    movs    r5, #0
    str     r5, [r3, #AT_RECENT]
    str     r5, [r3, #AT_RECENT + 4]
    adds    r4, r2, #FREE_BITS
    b       .Lcut_small

    /* Neither unlisted block is better. With no ranged head either, any exact block will do. */
6:  ldr     r2, [r3, #AT_MAP]
    clz     r2, r2
    cmp     r4, #BLOCK_MAX
    bne     .Lpop_small
    add     r5, r3, r1, lsr #1
    adds    r5, #AT_EXACT - BLOCK_MIN / 2 - 4
1:  ldrd    r0, r4, [r5, #8]!
    orrs    r4, r0
    beq     1b
    first_of_pair .Lrefuse
    b       .Lsplit_exact
end __keel_heap_take
