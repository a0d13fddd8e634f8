#include <stdlib.h>

#include "alloc/gate.h"
#include "alloc/resize.h"

LOADS(malloc);
REFUSES_HALF_A_HEAP(realloc);
#pragma weak __keel_malloc

REPLACEABLE void *realloc(void *pointer, size_t size)
{
    KEEPS(__keel_may_realloc);
    uint32_t had = resize(pointer, size, &__keel_main_heap, CALLER);
    if (had == RESIZED) {
        return pointer;
    }
    void *moved = size || !pointer ? __keel_malloc(size) : NULL;
    if (pointer && (moved || !size)) {
        __keel_free(copy_out(moved, pointer, had));
    }
    return moved;
}
