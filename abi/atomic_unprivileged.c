#include "abi/atomic.h"

void __keel_atomic_unprivileged(const void *pc)
{
    PANIC(KEEL_PANIC_UNPRIVILEGED, NULL, 0, pc);
}
