#include "alloc/lock.h"

void __keel_heap_unprivileged(void)
{
    PANIC(KEEL_PANIC_UNPRIVILEGED, NULL, 0, CALLER);
}
