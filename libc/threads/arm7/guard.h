/* ARM7 has no hardware to guard a stack with. cortex-m/guard.h explains the functions. */
#pragma once

struct guard {
    uint32_t *limit;
};

INLINE bool guard_is_region(void)
{
    return false;
}

INLINE struct guard guard_for(uintptr_t bottom, uintptr_t stack_size)
{
    (void)stack_size;
    return (struct guard){(uint32_t *)((bottom + LEAST_GUARD + 7) & -8u)};
}

INLINE void guard_move(const struct guard *guard)
{
    (void)guard;
}
