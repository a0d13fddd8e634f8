#include <malloc.h>

#include "alloc/control.h"

LOADS(malloc);
REFUSES_HALF_A_HEAP(malloc_usable_size);

REPLACEABLE size_t malloc_usable_size(void *pointer)
{
    KEEPS(__keel_may_malloc_usable_size);
    if (!pointer) {
        return 0;
    }
    uint32_t state = keel_heap_lock();
    address end = live_end(&__keel_main_heap, block_of(pointer), CALLER);
    keel_heap_unlock(state);
    return end - address_of(pointer);
}
