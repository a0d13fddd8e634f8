/* What free needs while nothing else is linked. See selection.h. */
#include "alloc/gate.h"

ALLOWS(__keel_free_linked);
ALREADY_LOADED(__keel_give);

/* The program cannot allocate, so only its deleting destructors should refer to free. */
REPLACEABLE_CALLEE void __keel_give(void *pointer, const void *caller)
{
    if (pointer) {
        PANIC(KEEL_PANIC_INVALID_FREE, NULL, pointer, caller);
    }
}

REPLACEABLE void __keel_free_slowly(void *pointer, const void *caller)
{
    __keel_give(pointer, caller);
}
