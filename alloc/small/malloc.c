/* malloc, with no gate. See selection.h. */
#include <stdlib.h>

#include "alloc/gate.h"

LOADS(__keel_malloc_linked);
ALREADY_LOADED(__keel_malloc_slowly);

void *__keel_malloc(size_t request)
{
    return __keel_malloc_slowly(request, NULL);
}
REPLACEABLE void *malloc(size_t size) ALIAS(__keel_malloc);
