/* free in a program that cannot allocate, where only deleting destructors refer to it. */
#include "alloc/gate.h"

ALLOWS(__keel_nothing_to_free);

REPLACEABLE void __keel_give(void *pointer, const void *caller)
{
    if (pointer) {
        PANIC(KEEL_PANIC_INVALID_FREE, NULL, pointer, caller);
    }
}
