#include "alloc/gate.h"

/* The first request after the seal is lifted opens the gate again. */
void keel_heap_seal(bool sealed)
{
    uint32_t state = keel_heap_lock();
    __keel_sealed = sealed;
    if (!KEEL_SMALL) {
        __keel_gate.small = __keel_gate.units = 0;
        __keel_gate.heap = NULL;
    }
    keel_heap_unlock(state);
}
