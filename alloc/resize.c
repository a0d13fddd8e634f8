#include "alloc/resize.h"

#include "alloc/lists.h"

/* Moves the end of a live block, if any free block after it gives the room. The lock is held. */
static __attribute__((noinline)) bool move_cut(struct keel_heap *heap, address block, address next,
                                               uint32_t size)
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

uint32_t __keel_heap_resize(void *pointer, size_t size, struct keel_heap *heap, const void *caller)
{
    if (UNLIKELY(__keel_sealed) && (size || !pointer)) {
        check_seal(size, caller);
    }
    if (!pointer) {
        return 0;
    }
    uint32_t state = lock_by(heap->masks);
    address block = block_of(pointer), next = live_end(heap, block, caller);
    uint32_t had = next - block, outcome = had - HEADER_SIZE;
    if (LIKELY(size - 1 < BLOCK_MAX)) {
        uint32_t wanted = size_for(size);
        if (had - wanted < BLOCK_MIN ||
            ((wanted < had || is_free(next)) && move_cut(heap, block, next, wanted))) {
            outcome = RESIZED;
        }
    }
    unlock_by(heap->masks, state);
    return outcome;
}
