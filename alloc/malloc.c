/* malloc. See selection.h and gate.h. */
#include <stdlib.h>

#include "alloc/engine.h"
#include "alloc/gate.h"

LOADS(__keel_malloc_linked);
ALREADY_LOADED(__keel_malloc_slowly);
#pragma weak __keel_main_heap
#pragma weak __keel_heap_damaged
#pragma weak __keel_heap_search_small
#pragma weak __keel_heap_search_large
#pragma weak __keel_heap_take

void *__keel_malloc(size_t request)
{
    struct keel_heap *heap = &__keel_main_heap;
    uint32_t small = KEEL_SMALL ? 0 : __keel_gate.small, state;
    address block = 0;
    if (LIKELY(request < small)) {
        state = port_mask();
        if (LIKELY(is_masked())) {
            block = take_small(heap, request);
        }
        port_restore(state);
    } else if (small && request < BLOCK_MAX) {
        state = port_mask();
        if (LIKELY(is_masked())) {
            block = __keel_heap_search_large(heap, size_for(request));
        }
        port_restore(state);
    } else if (KEEL_SMALL || !__keel_gate.heap) {
        return __keel_malloc_slowly(request, CALLER);
    }
    return LIKELY(block) ? payload_of(block) : __keel_heap_take(request, heap);
}
REPLACEABLE void *malloc(size_t size) ALIAS(__keel_malloc);
