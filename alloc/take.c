/* Finding a block. Only the heads of lists are looked at, which is what bounds the time. */
#include "alloc/engine.h"

/* What a block that does not exist would leave, as a size or as a field. */
#define NO_FIT BLOCK_MAX

/* The field of a ranged list's head, which must be at least `least`. */
INLINE uint32_t field_of_head(struct keel_heap *heap, uint32_t list, uint32_t least)
{
    address block = heap->ranged[list];
    uint32_t field = field_of(block);
    expect(WORD(block + FIELD_COPY) == field && field >= least, block);
    return field;
}

INLINE address pop_ranged(struct keel_heap *heap, uint32_t list)
{
    address back = OPAQUE(address_of(&heap->ranged[list]) - NEXT), block = WORD(back + NEXT);
    if (unlink_after(back, block)) {
        heap->map &= ~map_bit(list);
    }
    return block;
}

INLINE void open_window(struct keel_heap *heap, address start, address end, uint32_t length)
{
    int32_t most = (int32_t)(end - start) - SPARE_MARGIN;
    heap->window = length;
    heap->limit = start + (most > (int32_t)length ? length : (uint32_t)most);
}

/* Makes a live block of `size` bytes at the front of a detached range. More small requests are
 * likely to follow, so the rest becomes the spare. */
static __attribute__((noinline)) address cut_small(struct keel_heap *heap, address block,
                                                   address end, uint32_t size)
{
    address cut = block + size;
    if (end - cut < BLOCK_MIN) {
        make_live(block, end);
        return block;
    }
    WORD(cut) = SPARE << 8;
    BYTE(end) = SPARE;
    make_live(block, cut);
    open_window(heap, cut, end, heap->window >> (heap->window >= 2 * WINDOW_MIN));
    struct range *spare = unlisted(heap, SPARE);
    address old_start = spare->start, old_end = spare->end;
    spare->start = cut;
    spare->end = end;
    if (old_start) {
        __keel_heap_attach(heap, old_start, old_end);
    }
    return block;
}

/* Cuts a block from the front of an unlisted one, which stays what it is if enough is left. */
INLINE address cut_unlisted(struct keel_heap *heap, uint32_t kind, uint32_t size)
{
    address block = unlisted(heap, kind)->start, cut = block + size;
    if (unlisted(heap, kind)->end - cut < BLOCK_MIN) {
        cut = unlisted(heap, kind)->end;
        forget_unlisted(heap, kind);
    } else {
        unlisted(heap, kind)->start = cut;
        WORD(cut) = kind << 8;
    }
    make_live(block, cut);
    return block;
}

/* The spare is still the best place. */
INLINE address renew_window(struct keel_heap *heap, uint32_t size)
{
    struct range *spare = unlisted(heap, SPARE);
    uint32_t length = 2 * heap->window, most = (1U << WINDOW_BITS) - 1;
    open_window(heap, spare->start, spare->end, length < most ? length : most);
    return cut_unlisted(heap, SPARE, size);
}

/* Uses the smallest exact block above `size`, as far as `most`. Returns 0 if there is none. */
static address split_exact(struct keel_heap *heap, uint32_t size, uint32_t most)
{
    address head = exact_head(heap, size), block;
    address last = exact_head(heap, most < EXACT_MAX ? most : EXACT_MAX);
    do {
        if (head == last) {
            return 0;
        }
        head += 4;
    } while (!(block = WORD(head)));
    uint32_t found = 2 * (head - address_of(heap->exact)) + BLOCK_MIN;
    expect(BYTE(block + 1) == found + FREE_BITS, block);
    unlink_after(head - NEXT, block);
    split(heap, block, block + found, size, LISTED);
    return block;
}

/* Uses the smallest block that is easy to find, so that large free space is used last. */
address __keel_heap_search_small(struct keel_heap *heap, uint32_t size)
{
    if (!(heap->map >> (32 - SNUG_LISTS))) {
        address block = split_exact(heap, size, size + 8 * NEAR_LISTS);
        if (block) {
            return block;
        }
    }
    uint32_t list = heap->map ? first_list(0, heap->map) : RANGED_LISTS;
    uint32_t rest = heap->map ? field_of_head(heap, list, size) - size : NO_FIT;
    if (list >= SNUG_LISTS) {
        uint32_t spare = unlisted_size(heap, SPARE) - size, recent = unlisted_size(heap, RECENT);
        /* A queue drains into the recent block, so that is left to grow by a window first. */
        if (spare < rest && (recent - size >= spare || recent < heap->window)) {
            return renew_window(heap, size);
        }
        if (recent - size < rest) {
            address block = unlisted(heap, RECENT)->start;
            forget_unlisted(heap, RECENT);
            return cut_small(heap, block, block + recent, size);
        }
        if (!heap->map) {
            return split_exact(heap, size, EXACT_MAX);
        }
    }
    address block = pop_ranged(heap, list);
    return cut_small(heap, block, block + size + rest - FREE_BITS, size);
}

address __keel_heap_search_large(struct keel_heap *heap, uint32_t size)
{
    uint32_t list = ranged_list(size), rest = NO_FIT;
    for (uint32_t map; list < RANGED_LISTS && (map = heap->map << list); list++) {
        list = first_list(list, map);
        uint32_t field = field_of_head(heap, list, 0);
        if (LIKELY(field >= size)) {
            rest = field - size;
            break;
        }
    }
    if (UNLIKELY(rest >= LOOSE_FIT)) {
        if (unlisted_size(heap, RECENT) - size < rest) {
            return cut_unlisted(heap, RECENT, size);
        }
        if (rest == NO_FIT) {
            return unlisted_size(heap, SPARE) < size ? 0 : cut_unlisted(heap, SPARE, size);
        }
    }
    address block = pop_ranged(heap, list), end = block + size + rest - FREE_BITS;
    if (rest < SLIVER) {
        make_live(block, end);
    } else {
        make_live(block, block + size);
        __keel_heap_attach(heap, block + size, end);
    }
    return block;
}

INLINE address take_block(struct keel_heap *heap, size_t request)
{
    uint32_t size = size_for(request);
    address block;
    if (size > EXACT_MAX) {
        return __keel_heap_search_large(heap, size);
    }
    return take_quickly(heap, request, &block) ? block : __keel_heap_search_small(heap, size);
}

void *__keel_heap_take(size_t request, struct keel_heap *heap)
{
    do {
        if (request < BLOCK_MAX) {
            uint32_t state = lock_by(heap->masks);
            address block = take_block(heap, request);
            heap->used += block ? field_of(block) : 0;
            unlock_by(heap->masks, state);
            if (block) {
                return payload_of(block);
            }
        }
    } while (__keel_heap_retry(heap, request));
    return NULL;
}
