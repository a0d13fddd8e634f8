#pragma once

/* ARMv6-M has two bits of priority, and few other parts use more than four. */
enum { LEVEL_BITS = __ARM_ARCH_ISA_THUMB == 2 ? 4 : 2, HANDLER_LEVELS = 1 << LEVEL_BITS };

/* A number below HANDLER_LEVELS that differs between a handler and any that it has interrupted. */
INLINE uint32_t handler_level(uint32_t exception)
{
    /* Each exception has a byte, counted from here. ARMv6-M reads them only as words. */
    uintptr_t priorities = exception < 16 ? 0xe000ed14 : 0xe000e3f0;
    if (__ARM_ARCH_ISA_THUMB == 2) {
        return ((volatile uint8_t *)priorities)[exception] >> (8 - LEVEL_BITS);
    }
    return ((volatile uint32_t *)priorities)[exception / 4] << (~exception % 4 * 8) >>
           (32 - LEVEL_BITS);
}

/* Whether this is a thread on the process stack, where every scheduler runs its tasks. */
INLINE bool on_task_stack(void)
{
    uint32_t control;
    __asm__ volatile("mrs %0, control" : "=r"(control));
    return control & 2;
}

/* Whether this is a task that is sure to have access to keel's variables. */
INLINE bool is_trusted_task(void)
{
    uint32_t control;
    __asm__ volatile("mrs %0, control" : "=r"(control));
    return (control & 3) == 2;
}

/* Whether port_mask took effect. Unprivileged code reads PRIMASK as 0. */
INLINE bool is_masked(void)
{
    uint32_t mask;
    __asm__ volatile("mrs %0, primask" : "=r"(mask));
    return mask;
}
