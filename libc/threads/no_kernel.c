/* Waiting where there is no kernel, and only a handler can change anything. */
#include <keel/task.h>

#include "libc/threads/core.h"

REPLACEABLE void keel_kernel_wait(const volatile uint32_t *word, uint32_t expected,
                                  uint32_t microseconds, struct keel_task *holder)
{
    (void)holder;
    /* No interrupt may come in time, so a caller that has a deadline polls the clock. */
    if (microseconds != KEEL_FOREVER) {
        return;
    }
    uint32_t mask = port_mask();
    if (is_masked() && *word == expected) {
        if (mask & PORT_MASKED) {
            PANIC(KEEL_PANIC_MISUSE, "a wait with interrupts masked would never end", word, CALLER);
        }
        port_idle();
    }
    port_restore(mask);
}

REPLACEABLE void keel_kernel_wake(const volatile uint32_t *word, bool in_handler)
{
    (void)word;
    (void)in_handler;
}

REPLACEABLE void keel_kernel_restore_priority(struct keel_task *task)
{
    (void)task;
}
