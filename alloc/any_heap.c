/* Separate heaps, more banks, and the calls that name their heap. */
#include <string.h>

#include "alloc/regions.h"
#include "alloc/resize.h"

/* Takes `size` zeroed bytes off the front of a range, unless that leaves no room for a block. The
 * lowest addresses go unused, since a window's limit there would wrap. */
static void *take_front(address *start, address limit, uint32_t size)
{
    uint32_t padding = *start < SPARE_MARGIN ? SPARE_MARGIN - *start : -*start & 3;
    if (!*start || limit < *start || limit - *start < padding + size + BLOCK_MIN + 8 + 7) {
        return NULL;
    }
    void *front = pointer_to(*start + padding);
    *start += padding + size;
    return memset(front, 0, size);
}

/* A range longer than a block can be becomes several regions. */
static bool add_regions(struct keel_heap *heap, address start, address limit)
{
    bool added = false;
    for (struct region *region; (region = take_front(&start, limit, sizeof *region));) {
        uint32_t state = keel_heap_lock();
        lay_region(heap, region, start, limit, LISTED);
        struct region *last = &heap->region;
        while (last->more) {
            last = next_region(last);
        }
        last->more = address_of(region);
        start = region_end(region) + HEADER_SIZE;
        keel_heap_unlock(state);
        added = true;
    }
    return added;
}

static bool overlap(struct range a, address start, uint32_t size)
{
    return a.start < start + size && start < a.end;
}

static bool has_any_of(struct keel_heap *heap, struct range range)
{
    bool found = overlap(range, address_of(heap), sizeof *heap);
    uint32_t state = keel_heap_lock();
    for (const struct region *region = &heap->region; region; region = next_region(region)) {
        found |= overlap(range, address_of(region), sizeof *region) ||
                 overlap(range, region_start(region), 8 * region->units + HEADER_SIZE);
    }
    keel_heap_unlock(state);
    return found;
}

bool keel_heap_add(struct keel_heap *heap, void *memory, size_t size)
{
    address start = address_of(memory), limit = start + (uint32_t)size;
    return !has_any_of(heap, (struct range){start, limit}) && add_regions(heap, start, limit);
}

struct keel_heap *keel_heap_create(void *memory, size_t size)
{
    address start = address_of(memory), limit = start + (uint32_t)size;
    struct keel_heap *heap = take_front(&start, limit, sizeof *heap);
    if (heap) {
        note_lock(heap);
        lay_heap(heap, start, limit);
        add_regions(heap, region_end(&heap->region) + HEADER_SIZE, limit);
    }
    return heap;
}

void *keel_heap_alloc(struct keel_heap *heap, size_t size)
{
    check_seal(size, CALLER);
    return __keel_heap_take(size, heap);
}

void *keel_heap_calloc(struct keel_heap *heap, size_t count, size_t size)
{
    size_t total = array_size(count, size);
    check_seal(total, CALLER);
    void *block = __keel_heap_take(total, heap);
    return block ? memset(block, 0, total) : NULL;
}

void *keel_heap_realloc(struct keel_heap *heap, void *pointer, size_t size)
{
    if (!pointer) {
        check_seal(size, CALLER);
        return __keel_heap_take(size, heap);
    }
    uint32_t had = resize(pointer, size, heap, CALLER);
    if (had == RESIZED) {
        return pointer;
    }
    void *moved = size ? __keel_heap_take(size, heap) : NULL;
    if (moved) {
        memcpy(moved, pointer, had);
    }
    if (moved || !size) {
        __keel_heap_give(pointer, heap, CALLER);
    }
    return moved;
}

void *keel_heap_memalign(struct keel_heap *heap, size_t alignment, size_t size)
{
    check_seal(size, CALLER);
    if (!is_valid_alignment(alignment)) {
        return NULL;
    }
    void *padded = __keel_heap_take(padded_size(alignment, size), heap);
    return padded && alignment > 8 ? __keel_heap_trim(padded, alignment, size, heap) : padded;
}

void keel_heap_free(struct keel_heap *heap, void *pointer)
{
    __keel_heap_give(pointer, heap, CALLER);
}
