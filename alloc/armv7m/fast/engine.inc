/* What the Thumb-2 engine's files share. They follow the C files of the same names step for step, and
 * tests/heap/engines.bats holds them to the same addresses and panics. Not C: compiled, the same steps
 * take nearly twice the cycles, mostly to save and restore registers.
 *
 * Throughout, r3 is the heap's `region`, which has the exact lists just below it, and bit 0 of ip is the
 * PRIMASK to leave with. The shortest paths serve only callers for which that is 0. They may put any even
 * value in ip, and other callers go round them. Loads are grouped, since each that follows another takes
 * one cycle. Each function clobbers what a C function may. */
#include <keel/panic.h>

#include "alloc/layout.h"
#include "crt/asm.h"

.thumb

.macro load_address register, symbol, offset=0
#ifdef __PIC__
    ldr     \register, .L\@
    ldr     \register, [r9, \register]
    .if \offset
    adds    \register, #\offset
    .endif
    .subsection 1
    .balign 4
.L\@:
    .word   \symbol(GOT)
    .subsection 0
#else
    ldr     \register, =\symbol + \offset
#endif
.endm

.macro lock
    mrs     ip, primask
    cpsid   i
.endm

.macro unlock
    msr     primask, ip
.endm

/* A cycle less, on the paths that are taken only if bit 0 of ip is clear. */
.macro unmask_and_return
    cpsie   i
    bx      lr
.endm

/* Leaves the header's tag alone. */
.macro set_field block, field, temp
    strb    \field, [\block, #1]
    lsrs    \temp, \field, #8
    strh    \temp, [\block, #2]
.endm

/* ranged_list, plus `bias`: r2 from a size or a field. A bias of 2 saves a step. It continues at
 * `name`, and wide_list holds the rarer half. */
.macro ranged_list name, size, bias=2
    cmp     \size, #LINEAR_END
    bhs     \name\()_wide
    lsrs    r2, \size, #6
    .if \bias != 2
    subs    r2, #2 - \bias
    .endif
\name:
.endm

.macro wide_list name, size, bias=2
\name\()_wide:
    lsrs    r2, \size, #8
    muls    r2, r2
    clz     r2, r2
    rsbs    r2, r2, #41 + \bias
    cmp     r2, #HALVES_END + \bias
    bls     \name
    adds    r2, #HALVES_END + \bias
    lsrs    r2, #1
    b       \name
.endm

/* Puts `block` at the head of ranged list r2 - 2. If the list was empty it goes on. If not, it
 * branches to `link_old_head`, which must point `head` back at `block`. Clobbers r2 and lr too. */
.macro push_ranged block, head, link_old_head
    add     lr, r3, r2, lsl #2
    ldr     \head, [lr, #AT_RANGED - 8]!
    str     \block, [lr], #-NEXT
    str     \head, [\block, #NEXT]
    str     lr, [\block, #BACK]
    cbnz    \head, \link_old_head
    movs    \head, #2
    rors    \head, r2
    ldr     r2, [r3, #AT_MAP]
    orrs    r2, \head
    str     r2, [r3, #AT_MAP]
.endm

/* push_block, for the exact list whose head is at r3 + AT_EXACT + `offset`. Clobbers `head` and r3. */
.macro push_exact block, head, offset
    ldr     \head, [r3, #AT_EXACT + \offset]!
    link_exact \block, \head
.endm

/* Its second half, where `head` has been loaded from r3. */
.macro link_exact block, head
    str     \block, [r3], #-NEXT
    str     \head, [\block, #NEXT]
    str     r3, [\block, #BACK]
    cbz     \head, .Lpushed\@
    str     \block, [\head, #BACK]
.Lpushed\@:
.endm

/* forget_unlisted. Clobbers `kind` too. */
.macro forget kind, temp
    add     \temp, r3, \kind
    subs    \kind, #SPARE
    it      eq
    streq   \kind, [r3, #AT_LIMIT]
    movs    \kind, #0
    str     \kind, [\temp, #AT_SPARE - SPARE]
    str     \kind, [\temp, #AT_SPARE + 4 - SPARE]
.endm

/* From a request less SMALL_END, leaves its list in r1, counted back from -1 for the largest. */
.macro exact_list short_by
    ssat    r1, #5, \short_by, asr #3
.endm

/* Labels of take.S or give.S, for a link without that file. The gate then stays shut, so they are
 * never reached. They come last, or a profile would give their names to the code after them. */
.macro stand_in names:vararg
    .irp name, \names
    entry \name, weak
    .endr
    udf     #0
.endm

/* Takes the program's lock, and leaves its state in r4. If that is keel's around a __malloc_lock, the
 * engine may put the mask back itself, and so take its shortest paths. */
.macro call_lock
    push    {r0, r3, r4, lr}
    bl      keel_heap_lock
    mov     r4, r0
    ldr     r3, [sp, #4]
    ldr     r0, [sp]
    ldrh    r1, [r3, #AT_SAVES]
    mov     ip, r4
    cbnz    r1, .Llocked\@
    mrs     ip, primask
.Llocked\@:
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
