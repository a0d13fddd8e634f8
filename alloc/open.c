/* Where the main heap gets its RAM. The heap-only object has its own version. */
#include "alloc/regions.h"

void __keel_heap_open(struct keel_heap *heap)
{
    lay_heap(heap, address_of(_end), address_of(__ram_end));
}

bool __keel_heap_make_room(struct keel_heap *heap, size_t size)
{
    return keel_on_heap_full(heap, size);
}

void __keel_heap_count_unclaimed(struct keel_heap *heap, struct keel_heap_figures *figures)
{
    (void)heap;
    (void)figures;
}
