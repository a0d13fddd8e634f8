/* The main heap lends the top of RAM by moving its closing header. The header moves in steps of
 * BLOCK_MIN, so that whatever comes back is a whole block. */
#include "alloc/regions.h"

ALLOWS(__keel_heap_lends);

uint32_t __keel_lendable(void)
{
    struct keel_heap *heap = &__keel_main_heap;
    if (!heap->region.first) {
        __keel_prepare_heap();
    }
    if (!heap->region.units) {
        return 0;
    }
    address end = region_end(&heap->region), last = free_before(heap, end);
    address floor = last ? last + BLOCK_MIN : end;
    return (ram_end() - HEADER_SIZE - floor) & ~(BLOCK_MIN - 1U);
}

static __attribute__((noinline)) bool lend_by_any_block(uint32_t size, uint32_t steps)
{
    if (size > __keel_lendable()) {
        return false;
    }
    address end = ram_end() - HEADER_SIZE - steps;
    address furthest = region_start(&__keel_main_heap.region) + BLOCK_MAX;
    move_end(&__keel_main_heap, end < furthest ? end : furthest);
    return true;
}

bool __keel_lend(uint32_t size)
{
    struct keel_heap *heap = &__keel_main_heap;
    uint32_t steps = (size + BLOCK_MIN - 1) & ~(BLOCK_MIN - 1U);
    address end = ram_end() - HEADER_SIZE - steps, start = region_start(&heap->region);
    /* Most often the last block is the spare, which has no list to change. */
    if (!KEEL_SMALL && unlisted(heap, SPARE)->end == region_end(&heap->region) &&
        end - start <= BLOCK_MAX && end >= unlisted(heap, SPARE)->start + BLOCK_MIN) {
        WORD(end) = SPARE;
        unlisted(heap, SPARE)->end = end;
        heap->limit = heap->limit < end - SPARE_MARGIN ? heap->limit : end - SPARE_MARGIN;
        set_main_end(heap, end);
        return true;
    }
    return lend_by_any_block(size, steps);
}
