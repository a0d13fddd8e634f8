/* What changes once keel's malloc is linked. See selection.h. */
#include "alloc/gate.h"

ALLOWS(__keel_malloc_linked);
ALLOWS(__keel_may_realloc);
ALLOWS(__keel_may_memalign);
ALLOWS(__keel_may_malloc_usable_size);
LOADS(__keel_take_from_bottom);
ALREADY_LOADED(__keel_keep);
ALREADY_LOADED(__keel_take);
ALREADY_LOADED(__keel_malloc_directly);
#pragma weak __keel_main_heap

/* seal.c replaces this. */
REPLACEABLE_CALLEE void *__keel_malloc_directly(size_t size, const void *caller)
{
    (void)caller;
    return __keel_take(size);
}

REPLACEABLE void *__keel_malloc_slowly(size_t size, const void *caller)
{
    return __keel_malloc_directly(size, caller);
}

void __keel_give(void *pointer, const void *caller)
{
    __keel_heap_give(pointer, &__keel_main_heap, caller);
}

void *__keel_take_record(size_t size)
{
    return __keel_keep(size);
}

size_t __keel_heap_used(void)
{
    return __keel_main_heap.used;
}
