/* --heap=bump. With no call that frees, malloc stays with the bump allocator. */
#include <stdlib.h>
#include <string.h>

#include "alloc/ram.h"

REPLACEABLE void free(void *pointer)
{
    (void)pointer;
}

/* The old size is not known, but where blocks follow one another it ends before the new one. */
REPLACEABLE void *realloc(void *pointer, size_t size)
{
    if (pointer && !size) {
        return NULL;
    }
    check_seal(size, CALLER);
    char *moved = malloc(size);
    if (moved && pointer) {
        size_t most = (size_t)(moved - (char *)pointer);
        memcpy(moved, pointer, size < most ? size : most);
    }
    return moved;
}
