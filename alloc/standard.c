/* The standard calls that need only malloc and memalign, and so serve a program's own too. */
#define _POSIX_C_SOURCE 200112L
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "alloc/ram.h"

REPLACEABLE void *calloc(size_t count, size_t size)
{
    size_t total = array_size(count, size);
    check_seal(total, CALLER);
    void *block = malloc(total);
    return block ? memset(block, 0, total) : NULL;
}

REPLACEABLE int posix_memalign(void **result, size_t alignment, size_t size)
{
    check_seal(size, CALLER);
    if (alignment < sizeof(void *) || !is_power_of_two(alignment)) {
        return EINVAL;
    }
    void *block = memalign(alignment, size);
    if (!block) {
        return ENOMEM;
    }
    *result = block;
    return 0;
}
