/* The steps of realloc and memalign that work on a heap's blocks. */
#pragma once

#include <string.h>

#include "alloc/control.h"

#define RESIZED UINT32_MAX

/* The least that a block of that size gives back. A growing block soon needs any less. */
INLINE uint32_t least_rest(uint32_t size)
{
    return KEEL_SMALL || is_exact(size) ? BLOCK_MIN : SLIVER;
}

/* Moves the end of a live block, if any free block after it gives the room. Without one, the block
 * must be shrinking. The lock is held. */
bool __keel_heap_move_cut(struct keel_heap *heap, address block, address next, uint32_t size);

/* Checks a call of realloc that has a block, and returns RESIZED if the block now has that size
 * where it is. Otherwise it returns the number of bytes to move. */
INLINE uint32_t resize(void *pointer, size_t size, struct keel_heap *heap, const void *caller)
{
    if (UNLIKELY(__keel_sealed) && size) {
        check_seal(size, caller);
    }
    bool masks = heap->masks;
    uint32_t state = lock_by(masks);
    address block = block_of(pointer), next = live_end(heap, block, caller);
    uint32_t had = next - block, outcome = had - HEADER_SIZE;
    if (LIKELY(size - 1 < BLOCK_MAX)) {
        uint32_t wanted = size_for(size);
        if (wanted > had ? is_free(next) && __keel_heap_move_cut(heap, block, next, wanted)
                         : had - wanted < least_rest(wanted) ||
                               __keel_heap_move_cut(heap, block, next, wanted)) {
            outcome = RESIZED;
        }
    }
    unlock_by(masks, state);
    return outcome;
}

/* What memalign asks for. A gap in front must make a block, so it can reach alignment + 8. */
INLINE size_t padded_size(size_t alignment, size_t size)
{
    bool is_plain = alignment <= 8 || size >= FOREVER_LIMIT;
    return is_plain ? size : size_for(size) - HEADER_SIZE + alignment + 8;
}

/* Gives back each end of a block of padded_size, in a step of its own. */
void *__keel_heap_trim(void *padded, size_t alignment, size_t size, struct keel_heap *heap);
