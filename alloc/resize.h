/* The steps of realloc and memalign that work on a heap's blocks. */
#pragma once

#include <string.h>

#include "alloc/control.h"

#define RESIZED UINT32_MAX

/* Moves the end of a live block, if any free block after it gives the room. The lock is held. */
bool __keel_heap_move_cut(struct keel_heap *heap, address block, address next, uint32_t size);

/* Checks a call of realloc, and returns RESIZED if the block now has that size where it is.
 * Otherwise it returns the number of bytes to move. */
INLINE uint32_t resize(void *pointer, size_t size, struct keel_heap *heap, const void *caller)
{
    if (UNLIKELY(__keel_sealed) && (size || !pointer)) {
        check_seal(size, caller);
    }
    if (!pointer) {
        return 0;
    }
    uint32_t state = lock_by(heap->masks);
    address block = block_of(pointer), next = live_end(heap, block, caller);
    uint32_t had = next - block, outcome = had - HEADER_SIZE;
    if (LIKELY(size - 1 < BLOCK_MAX)) {
        uint32_t wanted = size_for(size);
        if (had - wanted < BLOCK_MIN ||
            ((wanted < had || is_free(next)) && __keel_heap_move_cut(heap, block, next, wanted))) {
            outcome = RESIZED;
        }
    }
    unlock_by(heap->masks, state);
    return outcome;
}

/* Returns the block that was copied from. */
INLINE void *copy_out(void *moved, void *pointer, uint32_t bytes)
{
    if (moved && pointer) {
        memcpy(moved, pointer, bytes);
    }
    return pointer;
}

/* What memalign asks for. A gap in front must make a block, so it can reach alignment + 8. */
INLINE size_t padded_size(size_t alignment, size_t size)
{
    bool is_plain = alignment <= 8 || size >= FOREVER_LIMIT;
    return is_plain ? size : size_for(size) - HEADER_SIZE + alignment + 8;
}

/* Gives back each end of a block of padded_size, in a step of its own. */
void *__keel_heap_trim(void *padded, size_t alignment, size_t size, struct keel_heap *heap);
