// As in newlib, wrappers of _malloc_r and _free_r see every block come and go.
// boards: each-library
// flags: -Os -g -fno-builtin -lc_nano -Wl,--wrap=_malloc_r,--wrap=_free_r
#define _DEFAULT_SOURCE
#include <malloc.h>
#include <string.h>

#include "support/machine.h"

void *__real__malloc_r(struct _reent *context, size_t size);
void __real__free_r(struct _reent *context, void *block);

static int live;

void *__wrap__malloc_r(struct _reent *context, size_t size)
{
    live++;
    return __real__malloc_r(context, size);
}

void __wrap__free_r(struct _reent *context, void *block)
{
    live -= block != NULL;
    __real__free_r(context, block);
}

int main(void)
{
    void *blocks[] = {strdup("wheel"), malloc(8), calloc(2, 8), memalign(64, 8), malloc(8)};
    REQUIRE(live == 5);
    blocks[1] = realloc(blocks[1], 300);
    REQUIRE(live == 5);
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        free(blocks[i]);
    }
    return live;
}
