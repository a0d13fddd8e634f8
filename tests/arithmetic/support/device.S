/* A Linux program for qemu-arm: reads each `struct call`, makes it, and writes it back. It exits
 * with 1 if a routine changes a register that it must keep. */
#include "routines.h"

.syntax unified
#if __thumb__
.thumb
#endif

#define CALL_SIZE 40
#define BATCH (CALL_SIZE * 1024)

.macro function name
    .globl \name
    .type \name, %function
\name:
.endm

.macro system_call number
    movs    r7, #\number
    svc     #0
.endm

/* Moves all of the buffer, and exits at the end of the input. */
.macro transfer number, file
    ldr     r1, =buffer
    ldr     r2, =BATCH
1:  movs    r0, #\file
    system_call \number
    cmp     r0, #0
    ble     exit
    adds    r1, r0
    subs    r2, r0
    bne     1b
.endm

function _start
    transfer 3, 0
    ldr     r4, =buffer
2:  .irp register, r5, r6, r7
    movs    \register, r4
    .endr
    .irp register, r8, r9, r10, r11
    mov     \register, r4
    .endr
    ldr     r0, [r4, #36]
    lsls    r0, #2
    ldr     r1, =routines
    ldr     r0, [r1, r0]
    mov     r12, r0
    ldmia   r4!, {r0-r3}
    bl      call
    stmia   r4!, {r0-r3}
    bl      read_flags
    stmia   r4!, {r0}
    subs    r4, #36
    movs    r0, #1
    .irp register, r5, r6, r7, r8, r9, r10, r11
    cmp     r4, \register
    bne     exit
    .endr
    adds    r4, #CALL_SIZE
    ldr     r0, =buffer + BATCH
    cmp     r4, r0
    bne     2b
    transfer 4, 1
    b       _start
exit:
    system_call 1

call:
    bx      r12

/* The handlers for division by zero return what they are given. */
function __aeabi_idiv0
function __aeabi_ldiv0
    bx      lr
    .ltorg

#if __ARM_ARCH == 4
.arm
#endif
function read_flags
    mrs     r0, apsr
    bx      lr

#define ADDRESS(name, ...) .word name;
.balign 4
routines:
    ROUTINES(ADDRESS)

.bss
.balign 4
buffer:
    .space BATCH
