#include "alloc/gate.h"

/* If the program allocates, it is from the heap that counts. */
LOADS(__keel_main_heap);

REPLACEABLE size_t __keel_heap_used(void)
{
    return 0;
}

size_t keel_heap_used(void)
{
    WATCHES_THE_HEAP();
    return __keel_heap_used();
}
