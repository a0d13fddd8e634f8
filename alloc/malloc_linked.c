/* What changes once keel's malloc is linked. See selection.h. */
#include "alloc/gate.h"
#include "alloc/wrapped.h"

ALLOWS(__keel_malloc_linked);
ALLOWS(__keel_may_realloc);
ALLOWS(__keel_may_memalign);
ALLOWS(__keel_may_malloc_usable_size);
LOADS(__keel_take_from_bottom);
#pragma weak free
#pragma weak __keel_free
#pragma weak __keel_keep
#pragma weak __keel_main_heap
#pragma weak __keel_take_unwrapped

void __keel_give(void *pointer, const void *caller)
{
    if (free_r_is_wrapped()) {
        _free_r(NULL, pointer);
    } else {
        __keel_heap_give(pointer, &__keel_main_heap, caller);
    }
}

/* Under --heap=bump nothing has called the wrappers yet. */
void *__keel_malloc_for_newlib(size_t size)
{
    bool is_return = malloc_r_is_wrapped() && __keel_take_unwrapped;
    return is_return ? __keel_take_unwrapped(size, CALLER) : malloc(size);
}
KEEL_STACK_FACT("recursion __keel_malloc_for_newlib 1");

void __keel_free_for_newlib(void *block)
{
    if (free_r_is_wrapped() && __keel_free) {
        __keel_heap_give(block, &__keel_main_heap, CALLER);
    } else {
        free(block);
    }
}
KEEL_STACK_FACT("recursion __keel_free_for_newlib 1");

void *__keel_take_record(size_t size)
{
    return __keel_keep(size);
}

size_t __keel_heap_used(void)
{
    return __keel_main_heap.used;
}
