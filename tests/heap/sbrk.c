// sbrk(0) follows the top of the used heap, and sbrk hands out nothing.
// boards: each-library
// flags: -Os -g -fno-builtin -lc_nano
#define _DEFAULT_SOURCE
#include <errno.h>
#include <unistd.h>

#include "support/machine.h"

static uintptr_t top(void)
{
    return (uintptr_t)sbrk(0);
}

int main(void)
{
    extern char _end[];
    REQUIRE(top() - (uintptr_t)_end < 8);
    char *low = malloc(100), *high = malloc(1000);
    uintptr_t end = (uintptr_t)high + 1004;
    free(low);
    REQUIRE(top() == end);
    free(high);
    REQUIRE(top() - (uintptr_t)_end < 8);
    REQUIRE(sbrk(16) == (void *)-1 && errno == ENOMEM);
}
