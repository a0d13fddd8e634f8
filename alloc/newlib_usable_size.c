/* Apart from newlib.c, since this call brings in the heap even under --heap=bump. */
#include <malloc.h>

#include "crt/runtime.h"

REPLACEABLE size_t _malloc_usable_size_r(struct _reent *context, void *block)
{
    (void)context;
    return malloc_usable_size(block);
}
