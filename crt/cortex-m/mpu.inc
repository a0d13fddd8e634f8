/* What the guards share on every architecture.
 *
 * Once the MPU is on, unprivileged code has only what a region grants, and a program need not know
 * that keel has turned it on. Granting everything from the start would undo the regions of a
 * program that sets up the MPU itself. So start-up grants only RAM, without which the core could not
 * stack a fault, and uses region 0, which such a program overwrites first. The rest is granted at
 * the first fault of unprivileged code, if the program has set no region by then. */
#include "crt/steps.h"
#include "scb.h"

/* IACCVIOL, DACCVIOL, MUNSTKERR and MMARVALID: after these, the core can try again. */
#define CFSR_RETRIABLE 0x8b
#define LAST_FREE_REGION 4

/* Opens the vector of faults, ahead of the library's. It falls through only if the fault may come
 * from keel's regions alone, with r1 at MPU_RNR. A true fault then happens again, and is reported.
 * The function's first two literals are MPU_RNR's address and region 0's second word. */
.macro unless_granting_report
function __keel_fault
    mrs     r0, control
    lsrs    r0, #1
    bcc     8f
    adr     r0, 9f
    ldm     r0!, {r1}
    movs    r2, #LAST_FREE_REGION
1:  str     r2, [r1]
    ldr     r3, [r1, #MPU_RASR - MPU_RNR]
    subs    r2, #1
    bmi     2f
    lsrs    r3, #1
    bcc     1b
    b       8f
2:  ldm     r0!, {r2}
    cmp     r2, r3
    bne     8f
#if __ARM_ARCH_ISA_THUMB == 2
    ldrd    r2, r3, [r1, #CFSR - MPU_RNR]
    bics    r12, r2, #CFSR_RETRIABLE
    bne     8f
    cbz     r2, 8f
    strd    r2, r3, [r1, #CFSR - MPU_RNR]   /* clears CFSR and HFSR */
#endif
.endm

.macro end_granting literals:vararg
    dsb
    bx      lr
#if __ARM_ARCH_ISA_THUMB == 2
8:  b       __keel_report_fault
#else
8:  ldr     r0, =__keel_report_fault
    bx      r0
    .ltorg
#endif
    .balign 4
9:  .word   SCB + MPU_RNR, \literals
end __keel_fault
KEEL_STACK_FACT("panic __keel_fault")
KEEL_STACK_FACT("calls __keel_fault __keel_report_fault")
.endm

/* These are the last steps to use r5, which they move to MPU_CTRL. */
step 21, mpu
    adds    r5, #MPU_CTRL

step 29, mpu
    movs    r0, #5                  /* on, with the default map behind privileged code */
    str     r0, [r5]

/* Sets a region from the next two operands. */
.macro set_region
    ldm     r7!, {r0, r1}
    str     r0, [r5, #MPU_RBAR - MPU_CTRL]
    str     r1, [r5, #MPU_RASR - MPU_CTRL]
.endm
