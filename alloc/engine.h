/* The engine's shortest paths, which malloc and free have inline. take.c and give.c have the rest,
 * and armv7m/fast has all of it in Thumb-2. The lock is held throughout. */
#pragma once

#include "alloc/lists.h"

/* Each returns a live block of `size` bytes, or a little more; or 0 if there is no room. */
address __keel_heap_search_small(struct keel_heap *heap, uint32_t size);
address __keel_heap_search_large(struct keel_heap *heap, uint32_t size);

/* Frees a live block, whatever its neighbours are. */
void __keel_heap_merge(struct keel_heap *heap, address block, address end);

/* Takes a block for a request below SMALL_END: an exact fit, or else a cut from the spare's window.
 * Returns false if that takes a search. */
INLINE bool take_quickly(struct keel_heap *heap, size_t request, address *taken)
{
    int32_t beyond_least = (int32_t)request - (BLOCK_MIN - HEADER_SIZE - 7);
    uint32_t list = (uint32_t)(beyond_least & ~(beyond_least >> 31)) / 8;
    address block = heap->exact[list];
    if (block) {
        uint32_t size = OPAQUE(8 * list + BLOCK_MIN);
        expect(OPAQUE((uint32_t)BYTE(block + 1) - FREE_BITS) == size, block);
        set_small_field(block, size);
        BYTE(block + size) = (uint8_t)block;
        unlink_after(OPAQUE(address_of(&heap->exact[OPAQUE(list)]) - NEXT), block);
    } else {
        block = unlisted(heap, SPARE)->start;
        address cut = OPAQUE(block + 8 * list) - (LIMIT_BIAS - BLOCK_MIN);
        if (UNLIKELY(cut >= heap->limit)) {
            return false;
        }
        cut = OPAQUE(cut) + LIMIT_BIAS;
        unlisted(heap, SPARE)->start = cut;
        WORD(cut) = SPARE << 8;
        BYTE(cut) = (uint8_t)block;
        set_small_field(block, cut - block);
    }
    *taken = block;
    return true;
}

/* Adds a live block to the unlisted one of that `kind`, if that ends there. The header goes, since
 * one that stayed live within a larger block could later pass for a block. */
INLINE bool extend_unlisted(struct keel_heap *heap, address block, address end, uint32_t kind)
{
    if (UNLIKELY(unlisted(heap, kind)->end != block)) {
        return false;
    }
    unlisted(heap, kind)->end = end;
    BYTE(end) = (uint8_t)kind;
    set_small_field(block, kind);
    return true;
}
