/* The names by which newlib's own code allocates. */
#include "alloc/wrapped.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

REPLACEABLE void *_malloc_r(struct _reent *context, size_t size)
{
    return __keel_malloc_for_newlib(size);
}

REPLACEABLE void _free_r(struct _reent *context, void *block)
{
    __keel_free_for_newlib(block);
}

REPLACEABLE void *_calloc_r(struct _reent *context, size_t count, size_t size)
{
    return calloc(count, size);
}

REPLACEABLE void *_realloc_r(struct _reent *context, void *block, size_t size)
{
    return realloc(block, size);
}

REPLACEABLE void *_memalign_r(struct _reent *context, size_t alignment, size_t size)
{
    return memalign(alignment, size);
}

/* keel has nothing to tune or to trim, and newlib's versions would bring in its heap. */
REPLACEABLE int mallopt(int parameter, int value)
{
    return 0;
}

REPLACEABLE int _mallopt_r(struct _reent *context, int parameter, int value)
{
    return 0;
}

REPLACEABLE int _malloc_trim_r(struct _reent *context, size_t padding)
{
    return 0;
}
