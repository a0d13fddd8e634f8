/* Allocating at start-up and never freeing, for which keel links only its bump allocator. */
#include <stdlib.h>

#include "bench/workload.h"

MEASURED void *call_malloc_only(size_t size)
{
    return malloc(size);
}

void *volatile kept;

int main(void)
{
    restart_random();
    for (int i = 0; i < 200; i++) {
        kept = call_malloc_only(random_in(4, 200));
        if (!kept) {
            return 1;
        }
    }
    return 0;
}
