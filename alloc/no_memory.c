#include <errno.h>

#include "alloc/ram.h"

void *__keel_no_memory(void)
{
    errno = ENOMEM;
    return NULL;
}
