/* alloc/take.c in Thumb-2. See engine.inc. */
#include "alloc/armv7m/fast/engine.inc"

.macro search_return
    adds    r0, #HEADER_SIZE
    unlock
    pop     {r4, r5, pc}
.endm

/* Leaves the start of an unlisted block in lr, and in r5 what it would leave after a cut. */
.macro weigh at
    ldr     r5, [r3, #\at + 4]
    ldr     lr, [r3, #\at]
    sub     r5, lr
    subs    r5, r5, r1
.endm

/* Leaves the head of ranged list r2 in r0, and in r4 the field of what it would leave. */
.macro weigh_head too_short
    add     r5, r3, r2, lsl #2
    ldr     r0, [r5, #AT_RANGED]
    ldr     r4, [r0, #FIELD_COPY]
    ldr     r5, [r0]
    cmp     r4, r5, lsr #8
    bne     .Lhead_is_damaged
    subs    r4, r4, r1
    blo     \too_short
.endm

.macro half_below register, block, bits
    ldr     \register, [r3, #AT_FIRST]
    sub     \register, \block, \register
    usat    \register, #\bits, \register, asr #1
.endm

/* r0 and r4 are the words at r5, and r4 is not 0. If the first that is not 0 is the head of an exact
 * list, this branches with the head in r0, its address in r5 and its offset in r4. */
.macro first_of_pair is_head
    cbnz    r0, .Lfirst\@
    adds    r5, #4
    mov     r0, r4
.Lfirst\@:
    subs    r4, r5, r3
    cmp     r4, #AT_FIRST
    blo     \is_head
.endm

/* Clobbers `length` and r4. */
.macro open_window start, length, end
    str     \length, [r3, #AT_WINDOW]
    add     \length, \start
    sub     r4, \end, #SPARE_MARGIN
    cmp     \length, r4
    it      hi
    movhi   \length, r4
    str     \length, [r3, #AT_LIMIT]
.endm

/* malloc has these same steps inline, and its copy serves if it is linked. */
function __keel_heap_take_quickly, weak
    take_quickly
end __keel_heap_take_quickly

/* The request is counted beforehand, so that malloc can share every path and not pay for that. */
KEEL_STACK_FACT("recursion __keel_heap_take_held 1")
function __keel_heap_take
    ldr     r2, [r1, #AT_MASKS]
    cbnz    r2, 1f
    push    {r0, r1, r4, lr}
    bl      keel_heap_lock
    mov     r4, r0
    ldrd    r0, r3, [sp]
    mrs     ip, primask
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

1:  mov     r3, r1
    lock
    mrs     r1, primask
    cbz     r1, .Lunprivileged
entry __keel_heap_take_held, local
    str     r0, [r3, #AT_ASKED]
    cmp     r0, #EXACT_MAX - HEADER_SIZE
    bhi     .Lcount_large
    exact_list
    ldr     r2, [r3, #AT_USED]
    add     r2, r2, r1, lsl #3
    adds    r2, #BLOCK_MIN
    str     r2, [r3, #AT_USED]
    b.w     __keel_heap_take_quickly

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

    /* r0 = the request. From here on r1 is the block's size, and r4, r5 and lr are saved. */
entry __keel_heap_search_large
    push    {r4, r5, lr}
    adds    r0, #HEADER_SIZE + 7
    bic     r1, r0, #7
    ranged_list .Lsearch, r1
    ldr     r4, [r3, #AT_MAP]
    lsrs    r4, r2
    beq     .Llists_are_short
    rbit    r4, r4
    clz     r4, r4
    add     r2, r4
    weigh_head .Lhead_is_short
    cmp     r4, #EXACT_MAX + FREE_BITS
    bhi     .Lloose_fit

    /* r0 = the head of ranged list r2, r4 = the field of what it leaves. */
.Lpop_ranged:
    ldr     r5, [r0, #NEXT]
    add     lr, r3, r2, lsl #2
    str     r5, [lr, #AT_RANGED]!
    cbnz    r5, .Lnew_head
    movs    r5, #1
    lsls    r5, r2
    ldr     r2, [r3, #AT_MAP]
    bics    r2, r5
    str     r2, [r3, #AT_MAP]

    /* r0 = a detached block, r4 = the field of what it leaves. */
.Lcut:
    cmp     r4, #BLOCK_MIN
    blo     .Lno_rest
    set_field r0, r1, r5
    adds    r5, r0, r1
    uxtb    r2, r0
    cmp     r1, #EXACT_MAX
    bls     .Lrest_is_spare
.Lrest_is_listed:
    orr     r2, r2, r4, lsl #8
    str     r2, [r5]

    /* r5 = a block whose header has the field in r4. If that is ranged, it has its tag too. */
.Llist:
    adds    r2, r5, r4
    cmp     r4, #EXACT_MAX + FREE_BITS
    bhi     .Llist_ranged
    strb    r4, [r2, #-FREE_BITS]
    add     r3, r3, r4, lsr #1
    push_exact r5, r4, -BLOCK_MIN / 2 - FREE_BITS / 2
    search_return

.Lnew_head:
    ldr     r2, [r5, #BACK]
    cmp     r2, r0
    bne     .Lhead_is_damaged
    sub     lr, #NEXT
    str     lr, [r5, #BACK]
    b       .Lcut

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
    wide_list .Lsearch, r1

.Llists_are_short:
    mov     r4, #BLOCK_MAX
    movs    r0, #0
.Lloose_fit:
    weigh   AT_RECENT
    cmp     r5, r4
    blo     .Lcut_recent
    weigh   AT_SPARE
    cmp     r5, r4
    blo     .Lcut_spare
.Lhead_or_nothing:
    cmp     r0, #0
    bne     .Lpop_ranged
    cmp     r1, #EXACT_MAX
    bhi     .Lrefuse
    add     r5, r3, r1, lsr #1
    subs    r5, #BLOCK_MIN / 2 + 4
1:  ldrd    r0, r4, [r5, #8]!
    orrs    r4, r0
    beq     1b
    first_of_pair .Lsplit_exact
    b       .Lrefuse

    /* lr = an unlisted block, r5 = what it leaves. It stays what it is if that is enough. */
.Lcut_recent:
    movs    r4, #RECENT
    b       1f
.Lrenew_window:
    ldr     r2, [r3, #AT_WINDOW]
    ldr     r4, [r3, #AT_SPARE + 4]
    usat    r2, #GROWN_BITS, r2, lsl #1
    open_window lr, r2, r4
.Lcut_spare:
    movs    r4, #SPARE
1:  cmp     r5, #BLOCK_MIN
    blo     .Ldetach_unlisted
    mov     r0, lr
    adds    r2, r3, r4
    lsls    r4, #8
    adds    r5, r0, r1
    str     r4, [r5]
    str     r5, [r2, #AT_SPARE - SPARE]
    strb    r0, [r5]
    set_field r0, r1, r4
    search_return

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
    adds    r3, #BLOCK_MIN / 2 + NEXT
entry __keel_heap_bad_head
1:  report_damage

    /* r0 = the spare's start, r1 = where a cut would end, less BLOCK_MIN. */
entry __keel_heap_search_small
    push    {r4, r5, lr}
    subs    r1, r1, r0
    adds    r1, #BLOCK_MIN
    ldr     r2, [r3, #AT_MAP]
    rbit    r2, r2
    clz     r2, r2
    cmp     r2, #SNUG_LISTS
    bhs     1f
    weigh_head .Lhead_is_damaged
    b       .Lpop_ranged

1:  add     r5, r3, r1, lsr #1
    ldrd    r0, r4, [r5, #4 - BLOCK_MIN / 2]!
    .rept NEAR_LISTS / 2 - 1
    orrs    r4, r0
    bne     2f
    ldrd    r0, r4, [r5, #8]!
    .endr
    orrs    r4, r0
    beq     3f
2:  first_of_pair .Lsplit_exact

3:    mov     r4, #BLOCK_MAX
    movs    r0, #0
    cmp     r2, #RANGED_LISTS
    beq     4f
    weigh_head .Lhead_is_damaged
4:  weigh   AT_SPARE
    cmp     r5, r4
    bhs     5f
    /* The spare will do, unless a queue has drained into a smaller block. */
    ldr     r0, [r3, #AT_RECENT + 4]
    ldr     r2, [r3, #AT_RECENT]
    subs    r0, r0, r2
    subs    r2, r0, r1
    cmp     r2, r5
    bhs     .Lrenew_window
    half_below r2, lr, DRAINED_BITS
    cmp     r0, r2
    blo     .Lrenew_window
5:  weigh   AT_RECENT
    cmp     r5, r4
    bhs     .Lhead_or_nothing
    movs    r4, #RECENT

    /* r4 = the kind, lr = the block, r5 = what it leaves. */
.Ldetach_unlisted:
    mov     r0, lr
    adds    r2, r3, r4
    subs    r4, #SPARE
    it      eq
    streq   r4, [r3, #AT_LIMIT]
    movs    r4, #0
    str     r4, [r2, #AT_SPARE - SPARE]
    str     r4, [r2, #AT_SPARE + 4 - SPARE]
    adds    r4, r5, #FREE_BITS
    b       .Lcut

.Lsplit_exact:
    ldrb    lr, [r0, #1]
    ldr     r2, [r0, #NEXT]
    sub     r4, lr, r4, lsl #1
    cmp     r4, #BLOCK_MIN + FREE_BITS
    bne     .Lhead_is_damaged
    str     r2, [r5], #-NEXT
    cbz     r2, 1f
    ldr     r4, [r2, #BACK]
    cmp     r4, r0
    bne     .Lhead_is_damaged
    str     r5, [r2, #BACK]
1:  sub     r4, lr, r1
    cmp     r4, #BLOCK_MIN
    blo     .Lno_rest
    set_field r0, r1, r5
    adds    r5, r0, r1
    uxtb    r2, r0
    b       .Lrest_is_listed

    /* More small requests are likely to follow. r5 = the rest, r4 = its field, r2 = its tag. */
.Lrest_is_spare:
    movs    r1, #SPARE
    orr     r2, r2, r1, lsl #8
    str     r2, [r5]
    adds    r2, r5, r4
    strb    r1, [r2, #-FREE_BITS]!
    half_below r1, r5, WINDOW_BITS
    add     r1, #WINDOW_MIN
    open_window r5, r1, r2
    ldr     r1, [r3, #AT_SPARE]
    ldr     r4, [r3, #AT_SPARE + 4]
    str     r5, [r3, #AT_SPARE]
    str     r2, [r3, #AT_SPARE + 4]
    cbz     r1, 1f
    mov     r5, r1
    movs    r1, #TAG_RANGED
    strb    r1, [r4]
    adds    r2, r4, #FREE_BITS
    subs    r4, r2, r5
    set_field r5, r4, r1
    cmp     r4, #EXACT_MAX + FREE_BITS
    bhi     .Llist_ranged
    b       .Llist
1:  search_return
end __keel_heap_take
