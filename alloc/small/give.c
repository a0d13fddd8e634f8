/* Taking a block back, and merging it with its free neighbours. */
#include "alloc/small/take_out.h"

void __keel_heap_give(void *pointer, struct keel_heap *heap, const void *caller)
{
    if (!pointer) {
        return;
    }
    uint32_t state = keel_heap_lock();
    address block = block_of(pointer), end = live_end(heap, block, caller);
    note_peak(heap);
    heap->used -= end - block;
    if (is_free(end)) {
        end = __keel_heap_take_out(heap, end);
    }
    if (BYTE(block) & TAG_FREE_BIT) {
        address previous = block + FREE_BITS - WORD(block - 4);
        expect(__keel_heap_take_out(heap, previous) == block, block);
        set_small_field(block, FREE_BITS); /* or it could later pass for a block */
        block = previous;
    }
    __keel_heap_attach(heap, block, end);
    keel_heap_unlock(state);
}
