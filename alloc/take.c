/* Finding a block. Only the heads of lists are looked at, which is what bounds the time. */
#include "alloc/engine.h"

/* What a block that does not exist would leave, as a size or as a field. */
#define NO_FIT BLOCK_MAX

/* These cores cannot count zeros. The multiplier has every run of five bits once. */
INLINE uint32_t lowest_list(uint32_t map)
{
    static const uint8_t lists[32] = {0,  1,  28, 2,  29, 14, 24, 3, 30, 22, 20, 15, 25, 17, 4,  8,
                                      31, 27, 13, 23, 21, 19, 16, 7, 26, 12, 18, 6,  11, 5,  10, 9};
    return lists[(map & -map) * 0x077cb531U >> 27];
}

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
    address block = heap->ranged[list];
    if (unlink_after(address_of(&heap->ranged[list]) - NEXT, block)) {
        heap->map &= ~map_bit(list);
    }
    return block;
}

INLINE uint32_t saturate(int32_t number, uint32_t bits)
{
    return number >> bits == 0 ? (uint32_t)number : number < 0 ? 0 : (1U << bits) - 1;
}

INLINE uint32_t half_below(struct keel_heap *heap, address block, uint32_t bits)
{
    return saturate((int32_t)(block - heap->region.first) >> 1, bits);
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
    heap->window = WINDOW_MIN + half_below(heap, cut, WINDOW_BITS);
    heap->limit = cut + heap->window < end - SPARE_MARGIN ? cut + heap->window : end - SPARE_MARGIN;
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
    heap->window = saturate((int32_t)(2 * heap->window), GROWN_BITS);
    address limit = spare->start + heap->window;
    heap->limit = limit < spare->end - SPARE_MARGIN ? limit : spare->end - SPARE_MARGIN;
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
    if (!(heap->map << (32 - SNUG_LISTS))) {
        address block = split_exact(heap, size, size + 8 * NEAR_LISTS);
        if (block) {
            return block;
        }
    }
    uint32_t list = lowest_list(heap->map);
    uint32_t rest = heap->map ? field_of_head(heap, list, size) - size : NO_FIT;
    if (list >= SNUG_LISTS || !heap->map) {
        uint32_t spare = unlisted_size(heap, SPARE) - size, recent = unlisted_size(heap, RECENT);
        if (spare < rest &&
            (recent - size >= spare ||
             recent < half_below(heap, unlisted(heap, SPARE)->start, DRAINED_BITS))) {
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

/* The whole search of --small. */
INLINE address search_every_list(struct keel_heap *heap, uint32_t size)
{
    for (uint32_t list = 0; list < RANGED_LISTS; list++) {
        address block = heap->ranged[list];
        /* A header that has been zeroed seems to fit, and so gets checked. */
        if (block && field_of(block) - 1 >= size) {
            address end = __keel_sound_end(heap, block);
            expect(end, block);
            unlist(heap, block);
            split(heap, block, end, size, LISTED);
            return block;
        }
    }
    return 0;
}

address __keel_heap_search_large(struct keel_heap *heap, uint32_t size)
{
    uint32_t list = ranged_list(size), rest = NO_FIT;
    for (uint32_t map = heap->map >> list << list; map; map &= map - 1) {
        list = lowest_list(map);
        uint32_t field = field_of_head(heap, list, 0);
        if (field >= size) {
            rest = field - size;
            break;
        }
    }
    if (rest > EXACT_MAX + FREE_BITS) {
        uint32_t kind = unlisted_size(heap, RECENT) - size < rest ? RECENT : SPARE;
        if (kind == RECENT || unlisted_size(heap, SPARE) - size < rest) {
            return cut_unlisted(heap, kind, size);
        }
        if (rest == NO_FIT) {
            return 0;
        }
    }
    address block = pop_ranged(heap, list);
    split(heap, block, block + size + rest - FREE_BITS, size, LISTED);
    return block;
}

INLINE address take_block(struct keel_heap *heap, size_t request)
{
    if (KEEL_SMALL) {
        return search_every_list(heap, size_for(request));
    }
    return request <= EXACT_MAX - HEADER_SIZE ? take_small(heap, request)
                                              : __keel_heap_search_large(heap, size_for(request));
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
