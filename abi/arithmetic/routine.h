/* How the arithmetic routines open, save registers and return, on every core. Each is weak, has a
 * section of its own, and tells a debugger where its caller's registers are. */
#pragma once

#include "crt/asm.h"

/* clang-format off */

.cfi_sections .debug_frame

/* ARM7 runs them in ARM state, as it does libgcc's, and ld gives Thumb callers a veneer. */
.set .Larm_state, __ARM_ARCH == 4
.if .Larm_state
.arm
.else
.thumb
.endif

/* For rare paths, which are written once for every core, in the instructions of ARMv4T's Thumb. */
.macro thumb_everywhere
    .set .Larm_state, 0
    .thumb
.endm

/* What float_general.S and double_general.S are asked to do. */
#define ADD      0
#define MULTIPLY 1
#define DIVIDE   2

.macro routine name, binding=weak
    function \name, \binding
    .cfi_startproc
.endm

/* libgcc has a GNU name for most routines. Left undefined, a use of it would load libgcc's member,
 * whose other definitions would then replace keel's. */
.macro alias other, name
    .weak \other
    .type \other, %function
    .set \other, \name
.endm

.macro end_routine name, gnu_name
    .ltorg
    .cfi_endproc
    end \name
    .ifnb \gnu_name
    alias \gnu_name, \name
    .endif
.endm

/* Pushes the registers, in rising order, and lr. They stay pushed to the end of the routine, or
 * to `unsaved`. */
.macro save registers:vararg
    push    {\registers, lr}
    .set .Lframe, 4
    .irp register, \registers
    .set .Lframe, .Lframe + 4
    .endr
    .cfi_remember_state
    .cfi_def_cfa_offset .Lframe
    .irp register, \registers, lr
    .cfi_offset \register, -.Lframe
    .set .Lframe, .Lframe - 4
    .endr
.endm

.macro unsaved
    .cfi_restore_state
.endm

/* Undoes `save` and returns. On ARMv4T only bx can change state, and Thumb code uses r3 for it. */
.macro return registers:vararg
#if __ARM_ARCH == 4
    .cfi_remember_state
    .if .Larm_state
    pop     {\registers, lr}
    .cfi_restore lr
    .else
    pop     {\registers}
    .endif
    .irp register, \registers
    .cfi_restore \register
    .endr
    .if .Larm_state
    .cfi_def_cfa_offset 0
    bx      lr
    .else
    .cfi_def_cfa_offset 4
    pop     {r3}
    .cfi_def_cfa_offset 0
    .cfi_register lr, r3
    bx      r3
    .endif
    .cfi_restore_state
#else
    pop     {\registers, pc}
#endif
.endm

/* Hands the operands to another section, which ARMv6-M's b may not reach. */
.macro leave_for target
#if __ARM_ARCH_ISA_THUMB == 1 && __ARM_ARCH != 4
    save    r4
    bl      \target
    return  r4
    unsaved
#else
    b       \target
#endif
.endm

/* Negates one word or two if `sign` is -1, and not if it is 0. */
.macro negate_if sign, low, high
    eors    \low, \sign
    .ifnb \high
    eors    \high, \sign
    .endif
    subs    \low, \sign
    .ifnb \high
    sbcs    \high, \sign
    .endif
.endm

/* For cores that cannot divide. Entry i is the nearest to 2^14 / (64 + i + 1/2), and so within
 * 2^-6.6 of 256 / x for each x from 1 to 2 whose first six fraction bits are i. */
.macro reciprocals
    .set .Lindex, 64
    .rept 64
    .byte ((1 << 16) / (2 * .Lindex + 1) + 1) / 2
    .set .Lindex, .Lindex + 1
    .endr
.endm
