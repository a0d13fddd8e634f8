/* newlib's hook for a lock, which does nothing unless the program defines it. */
#include "alloc/lock.h"

void __keel_malloc_lock(struct _reent *context)
{
    (void)context;
}
REPLACEABLE void __malloc_lock(struct _reent *context) ALIAS(__keel_malloc_lock);
REPLACEABLE void __malloc_unlock(struct _reent *context) ALIAS(__keel_malloc_lock);
