/* Reset_Handler and the steps that set up a Cortex-M core. It assumes nothing that a bootloader's
 * jump might not give: not the stack pointer, nor which stack is in use, nor the vector table. */
#include "crt/steps.h"
#include "scb.h"

.section .keel.reset.0, "ax", %progbits
.balign 4
entry Reset_Handler
    cpsid   i
    movs    r4, #0
    enter_steps Reset_Handler

/* A bootloader's limit may lie above this image's stack, and would fault the load of SP. */
step 08, quiet_limits
    .inst.w 0xf384880a              /* msr msplim, r4 */
    .inst.w 0xf384880b              /* msr psplim, r4 */

step 10, stack, SCB, __keel_vectors
    ldm     r7!, {r5, r6}
    msr     control, r4
    isb
    ldr     r0, [r6]
    mov     sp, r0

/* A bootloader's interrupts must not arrive in a program that has not asked for them. */
step 12, quiet, SCB + SYST_CSR, SCB + NVIC_ICER, __keel_nvic_bytes
    ldm     r7!, {r0, r1, r2}
    str     r4, [r0]
    mvns    r3, r4
    movs    r0, r1
    adds    r0, #(NVIC_ICPR - NVIC_ICER) / 2
    adds    r0, #(NVIC_ICPR - NVIC_ICER) / 2
1:  stm     r1!, {r3}
    stm     r0!, {r3}
    subs    r2, #4
    bhi     1b
    movs    r0, #5                  /* PENDSVCLR and PENDSTCLR */
    lsls    r0, #25
    str     r0, [r5, #ICSR]
#if __ARM_ARCH_ISA_THUMB == 2
    msr     basepri, r4
    cpsie   f
#endif

step 13, quiet_mpu
    movs    r0, #MPU_TYPE
    adds    r0, r5
    str     r4, [r0, #MPU_CTRL - MPU_TYPE]
    ldr     r1, [r0]
    lsrs    r1, #8                  /* the number of regions */
    b       2f
1:  str     r1, [r0, #MPU_RNR - MPU_TYPE]
    str     r4, [r0, #MPU_RASR - MPU_TYPE]
2:  subs    r1, #1
    bpl     1b

step 15, vtor
    str     r6, [r5, #VTOR]

/* Cortex-M3 before r2p0 resets with STKALIGN clear, and enters handlers on a 4-byte boundary. Every
 * core resets with division by zero untrapped. */
step 16, control_bits, __keel_control_bits
    ldm     r7!, {r0}
    ldr     r1, [r5, #CCR]
    orrs    r0, r1
    str     r0, [r5, #CCR]

step 18, fpu, SCB + CPACR, CPACR_FPU
    ldm     r7!, {r0, r1}
    ldr     r2, [r0]
    orrs    r2, r1
    str     r2, [r0]
    dsb
    isb

/* Vendors' SystemInit points VTOR at 0, the start of RAM or a fixed place in flash, wherever the
 * image is. A table elsewhere is meant, and so is any that has this image's reset vector. */
step 56, vtor_again, SCB, __keel_vectors, __keel_flash_start, __keel_flash_size, __stack_bottom
    ldm     r7!, {r0, r1, r2, r3, r5}
    ldr     r4, [r0, #VTOR]
    cmp     r4, #0
    beq     1f
    cmp     r4, r5
    beq     1f
    subs    r2, r4, r2
    cmp     r2, r3
    bhs     2f
1:  ldr     r2, [r1, #4]
    ldr     r3, [r4, #4]
    cmp     r2, r3
    beq     2f
    str     r1, [r0, #VTOR]
2:
