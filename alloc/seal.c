#include "alloc/gate.h"

ALREADY_LOADED(__keel_take);

/* Only a program that can seal the heap pays for this check. */
void *__keel_malloc_directly(size_t size, const void *caller)
{
    check_seal(size, caller);
    return __keel_take(size);
}

/* The first request after the seal is lifted opens the gate again. */
void keel_heap_seal(bool sealed)
{
    uint32_t state = keel_heap_lock();
    __keel_sealed = sealed;
    if (!KEEL_SMALL) {
        __keel_gate.small = __keel_gate.units = 0;
        __keel_gate.region = NULL;
    }
    keel_heap_unlock(state);
}
