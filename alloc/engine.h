/* The engine's shortest paths, which malloc and free have inline. take.c and give.c have the rest,
 * and armv7m/fast has all of it in Thumb-2. The lock is held throughout. */
#pragma once

#include "alloc/lists.h"

/* Each returns a live block of `size` bytes, or a little more; or 0 if there is no room. */
address __keel_heap_search_small(struct keel_heap *heap, uint32_t size);
address __keel_heap_search_large(struct keel_heap *heap, uint32_t size);

/* Frees a live block, whatever its neighbours are. */
void __keel_heap_merge(struct keel_heap *heap, address block, address end);

/* The same, for a request of an exact size: an exact fit, or else a cut from the spare's window. */
INLINE address take_small(struct keel_heap *heap, size_t request)
{
    int32_t beyond_least = (int32_t)request - (BLOCK_MIN - HEADER_SIZE - 7);
    uint32_t list = (uint32_t)(beyond_least & ~(beyond_least >> 31)) / 8;
    address block = heap->exact[list];
    uint32_t size = 8 * list;
    if (block) {
        size += BLOCK_MIN;
        expect(BYTE(block + 1) == size + FREE_BITS, block);
        unlink_after(address_of(&heap->exact[list]) - NEXT, block);
    } else {
        block = unlisted(heap, SPARE)->start;
        bool is_in_window = block + size < heap->limit;
        size += BLOCK_MIN;
        if (UNLIKELY(!is_in_window)) {
            return __keel_heap_search_small(heap, size);
        }
        unlisted(heap, SPARE)->start = block + size;
        WORD(block + size) = SPARE << 8;
    }
    set_small_field(block, size);
    BYTE(block + size) = (uint8_t)block;
    return block;
}

/* Adds a live block to the unlisted one that its `tag` names, if that ends there. The header goes,
 * since one that stayed live within a larger block could later pass for a block. */
INLINE bool extend_unlisted(struct keel_heap *heap, address block, address end, uint32_t tag)
{
    if (!is_unlisted(tag) || unlisted(heap, tag)->end != block) {
        return false;
    }
    unlisted(heap, tag)->end = end;
    BYTE(end) = (uint8_t)tag;
    set_small_field(block, tag);
    return true;
}
