/* The null guard on ARMv8-M mainline, whose regions have a limit where ARMv7-M's have attributes,
 * and may not overlap. Not C: see crt/steps.h. */
#include "mpu.inc"

#define NULL_REGION 7
#define READ_ONLY   6
#define MPU_MAIR1   0xc4
#define NORMAL_IN_7 0xff000000

step 22, mpu, __keel_ram_base, __keel_ram_grant, READ_ONLY, __keel_null_attributes
    mov     r0, #NORMAL_IN_7
    str     r0, [r5, #MPU_MAIR1 - MPU_CTRL]
    str     r4, [r5, #MPU_RNR - MPU_CTRL]
    set_region
    movs    r0, #NULL_REGION
    str     r0, [r5, #MPU_RNR - MPU_CTRL]
    set_region

/* Regions enough for the default map would overlap any that the program sets later. */
unless_granting_report
    b       __keel_null_guard_release
end_granting __keel_ram_grant

/* Does nothing if the program has taken region 0 for itself. */
function __keel_null_guard_release
    ldr     r1, =SCB + MPU_RNR
    movs    r0, #0
    str     r0, [r1]
    ldr     r2, [r1, #MPU_RASR - MPU_RNR]
    ldr     r3, =__keel_ram_grant
    cmp     r2, r3
    bne     1f
    str     r0, [r1, #MPU_CTRL - MPU_RNR]
    str     r0, [r1, #MPU_RASR - MPU_RNR]
    movs    r2, #NULL_REGION
    str     r2, [r1]
    str     r0, [r1, #MPU_RASR - MPU_RNR]
    dsb
    isb
1:  bx      lr
    .ltorg
end __keel_null_guard_release
