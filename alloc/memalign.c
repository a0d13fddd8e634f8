#include <malloc.h>

#include "alloc/gate.h"
#include "alloc/resize.h"

LOADS(malloc);
LOADS(__keel_heap_trim);
REFUSES_HALF_A_HEAP(memalign);
#pragma weak __keel_malloc
#pragma weak __keel_align

REPLACEABLE void *memalign(size_t alignment, size_t size)
{
    KEEPS(__keel_may_memalign);
    check_seal(size, CALLER);
    if (!is_valid_alignment(alignment)) {
        return NULL;
    }
    void *padded = __keel_malloc(padded_size(alignment, size));
    return padded && alignment > 8 ? __keel_align(padded, alignment, size) : padded;
}
REPLACEABLE void *aligned_alloc(size_t alignment, size_t size) ALIAS(memalign);
