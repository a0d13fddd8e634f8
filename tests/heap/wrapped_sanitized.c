// The sanitizer knows the blocks that newlib gets through the program's wrappers.
// boards: mps2-an386
// small: none
// flags: -Os -g -fno-builtin -lc_nano -Wl,--wrap=_malloc_r,--wrap=_free_r
// options: --sanitize
#include <malloc.h>
#include <stdlib.h>

#include "support/machine.h"

__typeof__(_malloc_r) __real__malloc_r;
__typeof__(_free_r) __real__free_r;
static volatile int taken, given;

void *__wrap__malloc_r(struct _reent *context, size_t size)
{
    taken++;
    return __real__malloc_r(context, size);
}

void __wrap__free_r(struct _reent *context, void *block)
{
    given++;
    __real__free_r(context, block);
}

char *_strdup_r(struct _reent *context, const char *text);

int main(void)
{
    free(_strdup_r(NULL, "text"));
    REQUIRE(taken == 1 && given == 0);
}
