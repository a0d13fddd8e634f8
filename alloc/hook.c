#include <keel/heap.h>

#include "crt/runtime.h"

REPLACEABLE bool keel_on_heap_full(struct keel_heap *heap, size_t size)
{
    (void)heap;
    (void)size;
    return false;
}
