/* What the Thumb-2 engine's files share. They follow the C files of the same names step for step, and
 * tests/heap/engines.bats holds them to the same addresses and panics. Not C: compiled, the same steps
 * take nearly twice the cycles, mostly to save and restore registers.
 *
 * Throughout, r3 is the heap and ip holds the PRIMASK to leave with. Loads are grouped, since each that
 * follows another takes one cycle. Each function clobbers what a C function may. */
#include <keel/panic.h>

#include "alloc/layout.h"
#include "crt/asm.h"

.thumb

.macro load_address register, symbol
#ifdef __PIC__
    ldr     \register, .L\@
    ldr     \register, [r9, \register]
    .subsection 1
    .balign 4
.L\@:
    .word   \symbol(GOT)
    .subsection 0
#else
    ldr     \register, =\symbol
#endif
.endm

.macro lock
    mrs     ip, primask
    cpsid   i
.endm

.macro unlock
    msr     primask, ip
.endm

/* Leaves the header's tag alone. */
.macro set_field block, field, temp
    strb    \field, [\block, #1]
    lsrs    \temp, \field, #8
    strh    \temp, [\block, #2]
.endm

/* ranged_list: r2 from a size or a field. It continues at `name`; wide_list holds the rarer half. */
.macro ranged_list name, size
    cmp     \size, #LINEAR_END
    bhs     \name\()_wide
    lsrs    r2, \size, #6
    subs    r2, #2
\name:
.endm

.macro wide_list name, size
\name\()_wide:
    lsrs    r2, \size, #8
    muls    r2, r2
    clz     r2, r2
    rsbs    r2, r2, #41
    cmp     r2, #HALVES_END
    bls     \name
    adds    r2, #HALVES_END
    lsrs    r2, #1
    b       \name
.endm

/* Puts `block` at the head of ranged list r2. If the list was empty it goes on. If not, it branches
 * to `link_old_head`, which must point `head` back at `block`. Clobbers r2 and lr too. */
.macro push_ranged block, head, link_old_head
    add     lr, r3, r2, lsl #2
    ldr     \head, [lr, #AT_RANGED]!
    str     \block, [lr], #-NEXT
    str     \head, [\block, #NEXT]
    str     lr, [\block, #BACK]
    cbnz    \head, \link_old_head
    movs    \head, #1
    lsls    \head, r2
    ldr     r2, [r3, #AT_MAP]
    orrs    r2, \head
    str     r2, [r3, #AT_MAP]
.endm

/* push_block, for the exact list whose head is at r3 + `offset`. Clobbers `head` and r3. */
.macro push_exact block, head, offset
    ldr     \head, [r3, #\offset]!
    str     \block, [r3], #-NEXT
    str     \head, [\block, #NEXT]
    str     r3, [\block, #BACK]
    cbz     \head, .Lpushed\@
    str     \block, [\head, #BACK]
.Lpushed\@:
.endm

/* Turns the request in r0, which has an exact size, into its list in r1. */
.macro exact_list
    subs    r1, r0, #BLOCK_MIN - HEADER_SIZE - 7
    usat    r1, #4, r1, asr #3
.endm

/* take_quickly, for list r1, under the lock. It returns the payload. */
.macro take_quickly
    ldr     r2, [r3, r1, lsl #2]
    cbnz    r2, 1f
    ldr     r0, [r3, #AT_SPARE]
    ldr     r2, [r3, #AT_LIMIT]
    add     r1, r0, r1, lsl #3      /* the cut, less BLOCK_MIN */
    cmp     r1, r2
    bhs.w   __keel_heap_search_small
    mov     r2, #SPARE << 8
    str     r2, [r1, #BLOCK_MIN]!
    strb    r0, [r1]
    str     r1, [r3, #AT_SPARE]
    subs    r2, r1, r0
    strb    r2, [r0, #1]
    adds    r0, #HEADER_SIZE
    unlock
    bx      lr

1:  ldrb    r0, [r2, #1]
    subs    r0, #BLOCK_MIN + FREE_BITS
    cmp     r0, r1, lsl #3
    bne.w   __keel_heap_bad_head
    adds    r0, #BLOCK_MIN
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
    unlock
    bx      lr
.endm

/* Checks the pointer in r0, which lies r2 units before the end of its region, and frees it if it
 * joins an exact list. It runs under the lock, and returns. */
.macro give_quickly
    ldr     r1, [r0, #-HEADER_SIZE]!
    tst     r1, #TAG_FREE_BIT
    bne.w   __keel_heap_merge_previous
    lsrs    r1, #8
    cmp     r2, r1, ror #3          /* a free or misaligned size is out of range too */
    blo.w   __keel_heap_bad_block
    ldr     r2, [r0, r1]
    lsls    r2, #24
    bcs.w   __keel_heap_merge_next
    cmp     r2, r0, lsl #24
    bne.w   __keel_heap_bad_block
    sub     r2, r1, #BLOCK_MIN
    cmp     r2, #EXACT_MAX - BLOCK_MIN
    bhi.w   __keel_heap_list_large
    adds    r2, r1, #FREE_BITS
    strb    r2, [r0, #1]
    strb    r2, [r0, r1]
    add     r3, r3, r1, lsr #1
    push_exact r0, r1, -BLOCK_MIN / 2
    unlock
    bx      lr
.endm

/* A label of take.S or give.S, for a link without that file. The gate then stays shut. */
.macro stand_in names:vararg
    .irp name, \names
    entry \name, weak
    .endr
.endm

/* Under the program's lock the engine is called with its own caller's address on the stack. */
.macro find_caller register, temp
    mov     \register, lr
    ldr     \temp, [r3, #AT_MASKS]
    cbnz    \temp, .Lfound\@
    ldr     \register, [sp, #12]
.Lfound\@:
.endm

/* Panics over the free block in r2, with nothing pushed. */
.macro report_damage
    find_caller r0, r1
    mov     r3, r0
    movs    r0, #KEEL_PANIC_HEAP_CORRUPT
    movs    r1, #0
    adds    r2, #HEADER_SIZE
    b       __keel_panic
.endm
