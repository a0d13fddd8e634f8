/* keel's lock. A program's __malloc_lock adds to it, so that handlers may still allocate. */
#include "alloc/lock.h"

REFUSES(__keel_has_unlock, "define both keel_heap_lock and keel_heap_unlock, or neither");
ALLOWS(__keel_has_lock);

uint32_t __keel_heap_lock(void)
{
    KEEPS(__keel_has_unlock);
    __malloc_lock(NULL);
    return port_mask();
}
REPLACEABLE uint32_t keel_heap_lock(void) ALIAS(__keel_heap_lock);
