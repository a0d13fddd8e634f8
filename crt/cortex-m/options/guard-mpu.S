/* The stack guard and the null guard on ARMv6-M and ARMv7-M. Not C: see crt/steps.h. */
#include "mpu.inc"

#define REGION(number) (0x10 + (number))
#define STACK_REGION   7
#define NULL_REGION    6

/* Three regions that each span 4 GiB repeat the default map with their eighths. The options' script
 * gives the two for memory, and this is the one for devices. */
#define DEVICES 0x13011b3f

step 22, mpu, REGION(0), __keel_ram_grant
    set_region

step 23, default_map, REGION(1), __keel_other_grant, REGION(2), DEVICES
    set_region
    set_region

step 24, stack_guard, __keel_guard_base + REGION(STACK_REGION), __keel_guard_attributes
    set_region

step 25, null_guard, REGION(NULL_REGION), __keel_null_attributes
    set_region

unless_granting_report
.rept 2
    ldm     r0!, {r2, r3}
    str     r2, [r1, #MPU_RBAR - MPU_RNR]
    str     r3, [r1, #MPU_RASR - MPU_RNR]
.endr
end_granting __keel_ram_grant, REGION(1), __keel_other_grant, REGION(2), DEVICES

function keel_stack_guard_release
    ldr     r0, =SCB + MPU_CTRL
    movs    r1, #0
    str     r1, [r0]
    movs    r2, #STACK_REGION
1:  str     r2, [r0, #MPU_RNR - MPU_CTRL]
    str     r1, [r0, #MPU_RASR - MPU_CTRL]
    subs    r2, #1
    bpl     1b
    dsb
    isb
    bx      lr
    .ltorg
end keel_stack_guard_release
