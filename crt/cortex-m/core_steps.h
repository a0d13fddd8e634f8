/* What the shared start-up steps need from a Cortex-M core. */
#pragma once

/* clang-format off */
#if __ARM_ARCH_ISA_THUMB == 2
#define BURST_BUT_R3 r4, r5, r6, r8, r9, r10, r11, r12, lr
#define BURST_BYTES  40
#else
#define BURST_BUT_R3 r4, r5, r6
#define BURST_BYTES  16
#endif
#define BURST r3, BURST_BUT_R3

.macro unmask
    cpsie   i
.endm

.macro call_r0
    blx     r0
.endm
