/* free, with no gate. See selection.h. */
#include <stdlib.h>

#include "alloc/gate.h"

LOADS(__keel_main_heap);
LOADS(__keel_free_linked);
ALREADY_LOADED(__keel_free_slowly);

void __keel_free(void *pointer)
{
    __keel_free_slowly(pointer, NULL);
}
REPLACEABLE void free(void *pointer) ALIAS(__keel_free);
