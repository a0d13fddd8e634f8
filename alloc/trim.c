#include "alloc/resize.h"

void *__keel_heap_trim(void *padded, size_t alignment, size_t size, struct keel_heap *heap)
{
    uint32_t gap = -address_of(padded) & ((uint32_t)alignment - 1);
    gap += gap == 8 ? (uint32_t)alignment : 0;
    address front = block_of(padded), block = front + gap, tail = block + size_for(size);
    address end = front + field_of(front);
    tail = end - tail < BLOCK_MIN ? end : tail;

    uint32_t state = keel_heap_lock();
    make_live(block, tail);
    if (gap) {
        make_live(front, block);
    }
    if (tail != end) {
        make_live(tail, end);
    }
    keel_heap_unlock(state);
    __keel_heap_give(gap ? padded : NULL, heap, CALLER);
    __keel_heap_give(tail != end ? payload_of(tail) : NULL, heap, CALLER);
    return payload_of(block);
}
