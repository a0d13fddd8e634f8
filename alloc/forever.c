#include <stdlib.h>

#include "alloc/ram.h"

#pragma weak malloc

/* keel's malloc is not linked. The program's may hand out the same RAM as the bump allocator. */
REPLACEABLE void *__keel_take_record(size_t size)
{
    return malloc ? malloc(size) : __keel_take_from_bottom(size);
}

void *__keel_take_forever(size_t size)
{
    return __keel_take_record(size);
}
