#include <stdlib.h>

#include "alloc/gate.h"
#include "alloc/resize.h"

LOADS(malloc);
REFUSES_HALF_A_HEAP(realloc);
ALREADY_LOADED(__keel_malloc);

/* Reading the return address makes GCC save registers, so that is left to the callee if it can be.
 */
#if defined __thumb__ && !defined __thumb2__
enum { MAKES_TAIL_CALLS = 0 };
#else
enum { MAKES_TAIL_CALLS = 1 };
#endif

/* A function apart, so that a request for a new block saves no registers. */
static __attribute__((noinline)) void *resize_or_move(void *pointer, size_t size,
                                                      const void *caller)
{
    uint32_t had = resize(pointer, size, &__keel_main_heap, MAKES_TAIL_CALLS ? CALLER : caller);
    if (had == RESIZED) {
        return pointer;
    }
    void *moved = NULL;
    if (LIKELY(size)) {
        if (UNLIKELY(!(moved = __keel_malloc(size)))) {
            return NULL;
        }
        memcpy(moved, pointer, had);
    }
    __keel_free(pointer);
    return moved;
}

REPLACEABLE void *realloc(void *pointer, size_t size)
{
    KEEPS(__keel_may_realloc);
    if (pointer) {
        return resize_or_move(pointer, size, MAKES_TAIL_CALLS ? NULL : CALLER);
    }
    if (!MAKES_TAIL_CALLS) {
        check_seal(size, CALLER);
    }
    return __keel_malloc(size);
}
