/* sbrk(0), for gauges of free memory. It hands out nothing, since a second heap would overlap
 * keel's. */
#include "alloc/lists.h"

#pragma weak __keel_bump_gone
#pragma weak __keel_main_heap

/* Where the free space that ends the heap's first region starts. */
static address top_of(struct keel_heap *heap)
{
    address end = region_end(&heap->region), last = free_before(heap, end);
    return last ? last : end;
}

void *__keel_sbrk(ptrdiff_t increment)
{
    if (increment) {
        __keel_no_memory();
        return (void *)-1;
    }
    uint32_t state = keel_heap_lock();
    address top = address_of(_end) + (&__keel_bump_gone ? __keel_bump_gone.bottom : 0);
    if (&__keel_main_heap && __keel_main_heap.region.units) {
        top = top_of(&__keel_main_heap);
    }
    keel_heap_unlock(state);
    return pointer_to(top);
}
REPLACEABLE void *_sbrk(ptrdiff_t increment) ALIAS(__keel_sbrk);
