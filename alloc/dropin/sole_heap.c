/* Keeps newlib from having a second heap over the same RAM. */
#include <reent.h>

#include "alloc/ram.h"

/* newlib-nano's malloc defines the first, and the full newlib's the second. Should anything bring
 * either in, it would silently beat keel's weak definitions, so the link is made to fail. */
const char __malloc_sbrk_start, __malloc_sbrk_base;

void *_sbrk_r(struct _reent *context, ptrdiff_t increment)
{
    (void)context;
    return __keel_sbrk(increment);
}
