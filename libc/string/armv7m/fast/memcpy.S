/* memcpy for ARMv7-M. It copies upwards and loads each piece before it stores it, which memmove
 * relies on.
 * Not C:     GCC neither moves eight registers at once nor keeps short copies off the stack.
 * Registers: r0 is left for the result; ip walks the target, r1 the source, and r2 counts down. */
#include "crt/asm.h"

.macro copy size, suffix
    ldr\suffix r3, [r1], #\size
    str\suffix r3, [ip], #\size
.endm

/* Copies blocks of four words from a source that is \skew bytes past alignment. A shift by a constant
 * is free within orr, so each skew has a loop of its own. */
.macro copy_blocks skew
1:  ldm r1!, {r4-r7}
    orr r3, r3, r4, lsl #32 - 8 * \skew
    lsrs r4, #8 * \skew
    orr r4, r4, r5, lsl #32 - 8 * \skew
    lsrs r5, #8 * \skew
    orr r5, r5, r6, lsl #32 - 8 * \skew
    lsrs r6, #8 * \skew
    orr r6, r6, r7, lsl #32 - 8 * \skew
    stm ip!, {r3-r6}
    lsrs r3, r7, #8 * \skew
    subs r2, #16
    bhs 1b
.endm

function memcpy, weak
entry __keel_copy_upwards
    mov ip, r0
    orr r3, r0, r1
    lsls r3, #30
    bne .Lunaligned
.Laligned:
    subs r2, #8
    blo .Llast_seven
    cmp r2, #64 - 8
    bhs .Lblocks
.Lpairs:
    copy 4
    copy 4
    subs r2, #8
    bhs .Lpairs
.Llast_seven:
    lsls r2, #30                /* C: a word is left. N: a halfword. Z: no odd bytes. */
    bcc 1f
    copy 4
1:  beq 3f
    bpl 2f
    copy 2, h
2:  lsls r2, #1
    beq 3f
    ldrb r3, [r1]
    strb r3, [ip]
3:  bx lr

.Lblocks:
    push {r4-r10}
    subs r2, #32 - 8
1:  ldm r1!, {r3-r10}
    stm ip!, {r3-r10}
    subs r2, #32
    bhs 1b
    pop {r4-r10}
    adds r2, #32
    b .Laligned

.Lunaligned:
    cmp r2, #16 + 3             /* Enough for a block, once the target is aligned. */
    blo .Lbytes
    b 2f
1:  copy 1, b
    subs r2, #1
2:  tst ip, #3
    bne 1b
    ands r3, r1, #3
    beq .Laligned

    /* The target is aligned and the source is not, so each word is made of two aligned loads. r3
     * carries the bytes that the last load left over, and lr is the skew. */
    push {r4-r7, lr}
    subs r1, r3
    mov lr, r3
    lsls r4, r3, #3
    ldr r3, [r1], #4
    lsrs r3, r4
    subs r2, #16
    cmp r4, #16
    beq 2f
    bhi 3f
    copy_blocks 1
    b 4f
2:  copy_blocks 2
    b 4f
3:  copy_blocks 3
4:  adds r2, #16
    subs r1, #4
    add r1, lr
    pop {r4-r7, lr}

    /* The odd bytes, and then by fours, since a branch costs more than a byte. */
.Lbytes:
    lsrs r3, r2, #1
    bcc 1f
    copy 1, b
1:  lsrs r3, r2, #2
    bcc 2f
    copy 1, b
    copy 1, b
2:  lsrs r2, #2
    beq 4f
3:  .rept 4
    copy 1, b
    .endr
    subs r2, #1
    bne 3b
4:  bx lr
end __keel_copy_upwards
end memcpy
