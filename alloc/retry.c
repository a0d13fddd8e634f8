#include "alloc/control.h"

bool __keel_heap_retry(struct keel_heap *heap, size_t size)
{
    if (__keel_heap_grow(heap, size) || keel_on_heap_full(heap, size)) {
        return true;
    }
    uint32_t state = keel_heap_lock();
    heap->failed++;
    keel_heap_unlock(state);
    __keel_no_memory();
    return false;
}
