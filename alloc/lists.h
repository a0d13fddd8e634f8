/* Where free blocks are kept. --small has neither exact lists, nor the map, nor unlisted blocks. */
#pragma once

#include "alloc/control.h"

#ifdef __ARM_FEATURE_CLZ
INLINE uint32_t bit_length(uint32_t number)
{
    return 32 - (uint32_t)__builtin_clz(number);
}

INLINE uint32_t first_list(uint32_t list, uint32_t map)
{
    return list + (uint32_t)__builtin_clz(map);
}
#else
/* Of a number that is at least 16. This beats libgcc on the usual, small ones. */
INLINE uint32_t bit_length(uint32_t number)
{
    uint32_t length = 5;
    for (; number >= 64; number >>= 2) {
        length += 2;
    }
    return length + (number >> 5);
}

/* The first list that has a block. `map` has been shifted to start at `list`, and is not 0. */
INLINE uint32_t first_list(uint32_t list, uint32_t map)
{
    for (; UNLIKELY(map >> 28 == 0); map <<= 4) {
        list += 4;
    }
    for (; map >> 31 == 0; map <<= 1) {
        list++;
    }
    return list;
}
#endif

/* Larger sizes never get an earlier list, which is all that the search relies on. */
INLINE uint32_t ranged_list(uint32_t size)
{
    if (KEEL_SMALL) {
        uint32_t list = 0;
        for (; size >= 2 * BLOCK_MIN; size >>= 1) {
            list += 2;
        }
        return list + (size >> 3) - 2;
    }
    if (size < LINEAR_END) {
        return (size >> 6) - 2;
    }
    /* The logarithm of the square counts half powers of two. */
    uint32_t list = 9 + bit_length((size >> 8) * (size >> 8));
    return list > HALVES_END ? (list + HALVES_END) / 2 : list;
}

/* Where the list for an exact size has its head. */
INLINE address exact_head(struct keel_heap *heap, uint32_t size)
{
    return address_of(heap->exact) + (size - BLOCK_MIN) / 2;
}

INLINE uint32_t map_bit(uint32_t list)
{
    return 1U << 31 >> list;
}

INLINE void push_block(address head, address block)
{
    address back = OPAQUE(head - NEXT), next = WORD(back + NEXT);
    WORD(back + NEXT) = block;
    WORD(block + NEXT) = next;
    WORD(block + BACK) = back;
    if (next) {
        WORD(next + BACK) = block;
    }
}

/* Makes a free block of the range, whose size is exact and whose neighbours are live, and lists it.
 * The upper half of the header is 0. */
INLINE void attach_exact(struct keel_heap *heap, address block, address end)
{
    uint32_t size = end - block;
    set_small_field(block, size + FREE_BITS);
    BYTE(end) = (uint8_t)(size + FREE_BITS);
    push_block(exact_head(heap, size), block);
}

/* The same for any size and header. */
void __keel_heap_attach(struct keel_heap *heap, address block, address end);

/* Unlinks `block`, which is known to follow `back`. Returns whether it was the last of its list.
 * A store to freed memory may have changed a link, so the heap writes through one only if its
 * target links back. Links hold the addresses of headers, which no program has. */
INLINE bool unlink_after(address back, address block)
{
    address next = WORD(block + NEXT);
    WORD(back + NEXT) = next;
    if (next) {
        expect(WORD(next + BACK) == block, block);
        WORD(next + BACK) = back;
    }
    return !next;
}

/* Returns the way back if `block` was the last of its list, and otherwise 0. */
INLINE address unlink_block(address block)
{
    address back = WORD(block + BACK);
    expect(WORD(back + NEXT) == block, block);
    return unlink_after(back, block) ? back : 0;
}

INLINE void unlist(struct keel_heap *heap, address block)
{
    address back = unlink_block(block);
    if (back && !KEEL_SMALL) {
        uint32_t offset = back + NEXT - address_of(heap->ranged);
        if (offset < sizeof heap->ranged) {
            heap->map &= ~map_bit(offset / 4);
        }
    }
}

/* Where a free block is kept: in a list, or as the SPARE or the RECENT block. */
enum { LISTED };

INLINE void forget_unlisted(struct keel_heap *heap, uint32_t kind)
{
    unlisted(heap, kind)->start = unlisted(heap, kind)->end = 0;
    if (kind == SPARE) {
        heap->limit = 0;
    }
}

/* Takes a free block out of wherever it is kept, and returns where that was. */
INLINE uint32_t detach(struct keel_heap *heap, address block)
{
    uint32_t field = field_of(block);
    if (is_unlisted(field)) {
        forget_unlisted(heap, field);
        return field;
    }
    unlist(heap, block);
    return LISTED;
}

/* The reverse of detach. The heap has no unlisted block of that kind. */
INLINE void keep(struct keel_heap *heap, address block, address end, uint32_t kind)
{
    if (KEEL_SMALL || kind == LISTED) {
        __keel_heap_attach(heap, block, end);
    } else {
        set_field(block, kind);
        BYTE(end) = (uint8_t)kind;
        *unlisted(heap, kind) = (struct range){block, end};
    }
}

/* The free block that ends at `block`, or 0 if the tag there names none. */
INLINE address free_before(struct keel_heap *heap, address block)
{
    uint32_t field = BYTE(block);
    if (is_unlisted(field)) {
        return block == unlisted(heap, field)->end ? unlisted(heap, field)->start : 0;
    }
    if (field == TAG_RANGED) {
        field = WORD(block - 4);
    } else if (KEEL_SMALL || !(field & TAG_FREE_BIT) || field > EXACT_MAX + FREE_BITS) {
        return 0;
    }
    address previous = block - (field & ~7U);
    return field_of(previous) == field ? previous : 0;
}

/* Makes a live block of the first `size` bytes of a detached range, and keeps the rest as `kind`
 * unless it is too small. Returns the block's size. */
INLINE uint32_t split(struct keel_heap *heap, address block, address end, uint32_t size,
                      uint32_t kind)
{
    address cut = block + size;
    if (end - cut < BLOCK_MIN) {
        cut = end;
    } else {
        keep(heap, cut, end, kind);
    }
    make_live(block, cut);
    return cut - block;
}
