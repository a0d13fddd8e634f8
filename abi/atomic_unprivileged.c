#include "abi/atomic.h"

void __keel_atomic_unprivileged(const void *pc)
{
    PANIC(KEEL_PANIC_MISUSE, "this atomic operation masks interrupts: make the task privileged", 0,
          pc);
}
