#include "alloc/control.h"

REPLACEABLE void __keel_heap_count_refusal(struct keel_heap *heap)
{
    (void)heap;
}

bool __keel_heap_retry(struct keel_heap *heap, size_t size)
{
    if (__keel_heap_make_room(heap, size)) {
        return true;
    }
    __keel_heap_count_refusal(heap);
    __keel_no_memory();
    return false;
}
