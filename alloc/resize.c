#include "alloc/resize.h"

#include "alloc/lists.h"

bool __keel_heap_move_cut(struct keel_heap *heap, address block, address next, uint32_t size)
{
    address end = is_free(next) ? end_of(heap, next) : next;
    if (end - block < size) {
        return false;
    }
    expect(end == next || BYTE(end) == tag_for(next, field_of(next)), next);
    uint32_t kind = end != next ? detach(heap, next) : LISTED;
    note_peak(heap);
    heap->used += block - next;
    heap->used += split(heap, block, end, size, kind);
    return true;
}
