/* What a thread does to itself. */
#include "abi/tls.h"
#include "libc/threads/wait.h"

void __keel_wait(const uint32_t *word, uint32_t expected, uint32_t microseconds)
{
    if (port_handler()) {
        PANIC(KEEL_PANIC_MISUSE, "a handler cannot sleep or wait", word, CALLER);
    }
    keel_kernel_wait(word, expected, microseconds, NULL);
}

uintptr_t __keel_thread_id(void)
{
    require_own_state(CALLER);
    return (uintptr_t)running_tls();
}

/* The shortest sleep, since a thread that spins may be waiting for one of lower priority. */
void __keel_thread_yield(void)
{
    const uint32_t unchanging = 0;
    if (__keel_running.task && !port_handler()) {
        keel_kernel_wait(&unchanging, unchanging, 0, NULL);
    }
}
