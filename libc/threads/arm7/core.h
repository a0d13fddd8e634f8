#pragma once

enum { HANDLER_LEVELS = 2 };

/* A number below HANDLER_LEVELS that differs between a handler and any that it has interrupted. */
INLINE uint32_t handler_level(uint32_t mode)
{
    return mode - 1;
}

/* Whether the stack is none of those that keel's script lays out. */
INLINE bool on_task_stack(void)
{
    extern const uint32_t __stack_bottom[] __attribute__((weak));
    extern const uint32_t __keel_stacks_end[] __attribute__((weak));
    uintptr_t bottom = (uintptr_t)__stack_bottom, top = (uintptr_t)__keel_stacks_end;
    return top && port_sp() - bottom > top - bottom;
}

/* Whether this is a task that is sure to have access to keel's variables. */
INLINE bool is_trusted_task(void)
{
    return on_task_stack();
}

/* Whether port_mask took effect, which in User mode it does not. */
INLINE bool is_masked(void)
{
    return port_mask() & PORT_MASKED;
}
