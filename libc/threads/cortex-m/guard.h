/* The hardware that guards the running task's stack: a region of the MPU, or PSPLIM. */
#pragma once

#include "scb.h"

struct guard {
    uint32_t *limit;     /* the lowest word that the task may use */
    uint32_t rbar, rasr; /* the region below it */
};

/* What __keel_running.guard holds. The MPU's case is the bits that select a region in MPU_RBAR. */
enum { GUARD_UNKNOWN, GUARD_NONE, GUARD_LIMIT, GUARD_MPU = 0x10 };

/* The highest region that is free. An MPU that is off is not keel's to turn on. */
INLINE uint32_t guard_choose(void)
{
    bool armv8m = (SCB_REGISTER(0) >> 12 & 0xf) != 0xc; /* CPUID; older parts number from 0xc00 */
    if (armv8m) {
        return __ARM_ARCH_ISA_THUMB == 2 ? GUARD_LIMIT : GUARD_NONE;
    }
    uint32_t regions = SCB_REGISTER(MPU_TYPE) >> 8 & 0x1f;
    while (regions-- && SCB_REGISTER(MPU_CTRL) & 1) {
        SCB_REGISTER(MPU_RNR) = regions;
        if (!(SCB_REGISTER(MPU_RASR) & 1)) {
            return GUARD_MPU | regions;
        }
    }
    return GUARD_NONE;
}

INLINE bool guard_is_region(void)
{
    return __keel_running.guard >= GUARD_MPU;
}

/* `size` is a power of two, to which `limit` is aligned. The region can be read, since kernels scan
 * their stacks. */
INLINE struct guard region_below(uintptr_t limit, uintptr_t size)
{
    enum { READ_ONLY_RAM = 0x160b0000, ENABLED = 1 };
    uint32_t base = limit - size, left_out = 0;
    if (__ARM_ARCH_ISA_THUMB == 1) {
        /* ARMv6-M has no region under 256 bytes, but can leave out eighths of one. */
        left_out = ~(((1u << size / 32) - 1) << base % 256 / 32) & 0xff;
        size = 256;
    }
    uint32_t size_field = __ARM_ARCH_ISA_THUMB == 1 ? 7 : (uint32_t)__builtin_ctz(size) - 1;
    return (struct guard){(uint32_t *)limit, (base & -size) | __keel_running.guard,
                          READ_ONLY_RAM | left_out << 8 | size_field << 1 | ENABLED};
}

/* The guard of a stack that starts at `bottom`. */
INLINE struct guard guard_for(uintptr_t bottom, uintptr_t stack_size)
{
    if (__keel_running.guard == GUARD_UNKNOWN) {
        __keel_running.guard = guard_choose();
    }
    if (!guard_is_region()) {
        return (struct guard){.limit = (uint32_t *)((bottom + LEAST_GUARD + 7) & -8u)};
    }
    /* A larger guard stops a larger frame from stepping over it. */
    uintptr_t size = LEAST_GUARD;
    while (size < MOST_GUARD && size * 32 <= stack_size) {
        size *= 2;
    }
    /* The core stacks an exception's frame from its lowest word, which may lie below the guard. A
     * task that uses the FPU needs a stack of 512 bytes or so. */
    bool floats = __ARM_ARCH_ISA_THUMB == 2 && stack_size > 480 && SCB_REGISTER(CPACR) & CPACR_FPU;
    uintptr_t frame = floats ? 104 : 32;
    return region_below((bottom + frame + 2 * size - 1) & -size, size);
}

/* armv7m/task_switch.c has its own, which also sets PSPLIM. */
INLINE void guard_move(const struct guard *guard)
{
    if (guard_is_region()) {
        /* Between the two stores, the region covers memory that a handler may write. */
        uint32_t mask = port_mask();
        SCB_REGISTER(MPU_RBAR) = guard->rbar;
        SCB_REGISTER(MPU_RASR) = guard->rasr;
        port_restore(mask);
    }
}
