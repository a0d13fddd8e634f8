#include "alloc/gate.h"

void __keel_heap_count_refusal(struct keel_heap *heap)
{
    uint32_t state = keel_heap_lock();
    heap->failed++;
    keel_heap_unlock(state);
}

/* The head of the list for the largest sizes that has one, or 0. */
static address largest_head(const struct keel_heap *heap)
{
    if (!KEEL_SMALL && heap->map) {
        return heap->ranged[31 - __builtin_ctz(heap->map)];
    }
    const address *lists = KEEL_SMALL ? heap->ranged : heap->exact;
    uint32_t list = (KEEL_SMALL ? RANGED_LISTS : EXACT_LISTS) - 1;
    while (list && !lists[list]) {
        list--;
    }
    return lists[list];
}

/* A search looks only at the unlisted blocks and the lists' heads, so one of them is the largest.
 */
static uint32_t largest_request(struct keel_heap *heap)
{
    address head = largest_head(heap);
    uint32_t largest = head ? field_of(head) - FREE_BITS : 0;
    for (uint32_t kind = SPARE; is_unlisted(kind); kind += RECENT - SPARE) {
        largest = unlisted_size(heap, kind) > largest ? unlisted_size(heap, kind) : largest;
    }
    return largest ? largest - HEADER_SIZE : 0;
}

struct keel_heap_figures keel_heap_stats(struct keel_heap *heap)
{
    WATCHES_THE_HEAP();
    uint32_t state = keel_heap_lock();
    note_peak(heap);
    uint32_t total = 0;
    for (const struct region *region = &heap->region; region; region = next_region(region)) {
        total += 8 * region->units;
    }
    struct keel_heap_figures figures = {
        .used = heap->used,
        .free = total - heap->used - heap->kept,
        .peak = heap->peak,
        .largest_free = largest_request(heap),
        .failed = heap->failed,
    };
    __keel_heap_count_unclaimed(heap, &figures);
    keel_heap_unlock(state);
    return figures;
}
