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
#pragma weak __keel_heap_unprivileged

void *__keel_malloc(size_t request)
{
    struct keel_heap *heap = &__keel_main_heap;
    address block;
    uint32_t state;
    if (LIKELY(request < __keel_gate.small)) {
        state = mask_or_panic();
        if (LIKELY(take_quickly(heap, request, &block))) {
            port_restore(state);
            return payload_of(block);
        }
        block = __keel_heap_search_small(heap, size_for(OPAQUE(request)));
    } else if (LIKELY(request >> 16 < __keel_gate.small)) { /* which is well below BLOCK_MAX */
        state = mask_or_panic();
        block = __keel_heap_search_large(heap, rounded_size(request));
    } else {
        return __keel_gate.region ? __keel_heap_take(request, heap)
                                  : __keel_malloc_slowly(request, CALLER);
    }
    port_restore(state);
    return LIKELY(block) ? payload_of(block) : __keel_heap_take(request, heap);
}
REPLACEABLE void *malloc(size_t size) ALIAS(__keel_malloc);
