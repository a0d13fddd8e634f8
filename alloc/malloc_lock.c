/* newlib's hooks for a lock. With neither these nor keel_heap_lock replaced, masking is all that
 * there is, so the first makes sure that it will work. */
#include "alloc/lock.h"

void __keel_malloc_lock(struct _reent *context)
{
    (void)context;
    port_restore(mask_or_panic());
}
REPLACEABLE void __malloc_lock(struct _reent *context) ALIAS(__keel_malloc_lock);

REPLACEABLE void __malloc_unlock(struct _reent *context)
{
    (void)context;
}
