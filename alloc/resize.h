/* The steps of realloc and memalign that work on a heap's blocks. */
#pragma once

#include <string.h>

#include "alloc/control.h"

#define RESIZED UINT32_MAX

/* Checks a call of realloc, and returns RESIZED if the block now has that size where it is.
 * Otherwise it returns the number of bytes to move. */
uint32_t __keel_heap_resize(void *pointer, size_t size, struct keel_heap *heap, const void *caller);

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
