/* Finding a block. Only the heads of lists are looked at, which is what bounds the time. */
#include "alloc/small/take_out.h"

INLINE void *take_block(struct keel_heap *heap, size_t request)
{
    for (uint32_t list = 0; list < RANGED_LISTS; list++) {
        address block = heap->ranged[list];
        /* A header that has been zeroed seems to fit, and so gets checked. */
        if (block && field_of(block) - FREE_BITS - HEADER_SIZE >= request) {
            address end = __keel_heap_take_out(heap, block);
            uint32_t size = split(heap, block, end, size_for(request), LISTED);
            heap->used += size;
            return payload_of(block);
        }
    }
    return NULL;
}

void *__keel_heap_take(size_t request, struct keel_heap *heap)
{
    void *taken;
    do {
        uint32_t state = keel_heap_lock();
        if (!heap->region.first) {
            __keel_heap_open(heap);
        }
        taken = take_block(heap, request);
        keel_heap_unlock(state);
    } while (!taken && __keel_heap_retry(heap, request));
    return taken;
}
