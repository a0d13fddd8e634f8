/* Laying a heap over memory, and moving its end. */
#pragma once

#include "alloc/gate.h"
#include "alloc/lists.h"

/* Lays a region, which is one free block, over as much of the range as a block can span. It stays
 * empty if the range is too small. */
INLINE void lay_region(struct keel_heap *heap, struct region *region, address start, address limit,
                       uint32_t kind)
{
    address first = (start + HEADER_SIZE + 7) & ~7U;
    region->first = first;
    if (limit < first + BLOCK_MIN) {
        return;
    }
    uint32_t size = (limit - first) & ~7U;
    size = size < BLOCK_MAX ? size : BLOCK_MAX;
    region->units = size / 8;
    address block = first - HEADER_SIZE, end = block + size;
    WORD(block) = WORD(end) = 0;
    keep(heap, block, end, kind);
}

/* Gives a heap that is all zeros its first region. */
INLINE void lay_heap(struct keel_heap *heap, address start, address limit)
{
    lay_region(heap, &heap->region, start, limit, SPARE);
    if (!KEEL_SMALL) {
        heap->window = WINDOW_MIN;
    }
}

INLINE void set_main_end(struct keel_heap *heap, address end)
{
    heap->region.units = (end - region_start(&heap->region)) / 8;
    if (!KEEL_SMALL && __keel_gate.units) {
        __keel_gate.units = heap->region.units;
    }
}

/* Moves the end of the main heap's first region. It does not grow by less than a block, and the
 * caller never shrinks the last block below BLOCK_MIN. */
INLINE void move_end(struct keel_heap *heap, address end)
{
    address old_end = region_end(&heap->region);
    if (!heap->region.units || end - old_end < BLOCK_MIN) {
        return;
    }
    address last = free_before(heap, old_end);
    uint32_t kind = last ? detach(heap, last) : LISTED;
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): no size fits an empty range. */
    WORD(end) = 0;
    set_main_end(heap, end);
    keep(heap, last ? last : old_end, end, kind);
}
