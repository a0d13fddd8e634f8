#include "alloc/resize.h"

#include "alloc/lists.h"

/* Makes a live block `size` bytes without moving it, if it can. The lock is held. */
INLINE bool resize(struct keel_heap *heap, address block, uint32_t size)
{
    uint32_t had = field_of(block);
    if (had - size < BLOCK_MIN) {
        return true;
    }
    address next = block + had, end = is_free(next) ? end_of(heap, next) : next;
    if (end - block < size) {
        return false;
    }
    uint32_t kind = end != next ? detach(heap, next) : LISTED;
    note_peak(heap);
    heap->used += split(heap, block, end, size, kind) - had;
    return true;
}

uint32_t __keel_heap_resize(void *pointer, size_t size, struct keel_heap *heap, const void *caller)
{
    if (size || !pointer) {
        check_seal(size, caller);
    }
    if (!pointer) {
        return 0;
    }
    address block = block_of(pointer);
    uint32_t state = lock_by(heap->masks);
    uint32_t had = live_end(heap, block, caller) - block - HEADER_SIZE;
    bool stays = size && size < BLOCK_MAX && resize(heap, block, size_for(size));
    unlock_by(heap->masks, state);
    return stays ? RESIZED : had;
}
