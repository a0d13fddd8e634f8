/* Plain operator new. */
#include "abi/new.h"

REPLACEABLE void *__keel_new(size_t size)
{
    return or_panic(allocate(size), size, CALLER);
}
REPLACEABLE void *operator new(size_t) ALIAS(__keel_new);
