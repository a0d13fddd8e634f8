/* A member apart from newlib.c, since GNU ld wraps only the references that leave one. */
#include "alloc/wrapped.h"

#include "alloc/gate.h"

#pragma weak __keel_free
#pragma weak __keel_malloc
ALREADY_LOADED(__keel_give);
ALREADY_LOADED(__keel_malloc_directly);

/* The sanitizer's. Every block must pass through its malloc, so wrappers see only newlib's calls.
 */
extern struct blocks __keel_blocks __attribute__((weak));
#define GOES_BY_WRAPPER(name) (__real_##name && !&__keel_blocks)

void *__keel_malloc_slowly(size_t size, const void *caller)
{
    return GOES_BY_WRAPPER(_malloc_r) ? _malloc_r(NULL, size)
                                      : __keel_malloc_directly(size, caller);
}

void __keel_free_slowly(void *pointer, const void *caller)
{
    if (GOES_BY_WRAPPER(_free_r)) {
        _free_r(NULL, pointer);
    } else {
        __keel_give(pointer, caller);
    }
}

void *__keel_malloc_for_newlib(size_t size)
{
    bool has_been_to_malloc = GOES_BY_WRAPPER(_malloc_r) && __keel_malloc;
    return has_been_to_malloc ? __keel_malloc_directly(size, CALLER) : malloc(size);
}
KEEL_STACK_FACT("recursion __keel_malloc_for_newlib 1");

void __keel_free_for_newlib(void *block)
{
    if (GOES_BY_WRAPPER(_free_r) && __keel_free && __keel_malloc) {
        __keel_give(block, CALLER);
    } else {
        free(block);
    }
}
KEEL_STACK_FACT("recursion __keel_free_for_newlib 1");
