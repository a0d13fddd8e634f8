/* A member of its own, so that the link can tell when a program replaces only half of the lock. */
#include "alloc/lock.h"

REFUSES(__keel_has_lock, "define both keel_heap_lock and keel_heap_unlock, or neither");
ALLOWS(__keel_has_unlock);

void __keel_heap_unlock(uint32_t state)
{
    KEEPS(__keel_has_lock);
    port_restore(state);
    __malloc_unlock(NULL);
}
REPLACEABLE void keel_heap_unlock(uint32_t state) ALIAS(__keel_heap_unlock);
