#include <keel/heap.h>
#include <malloc.h>

#include "crt/runtime.h"

REPLACEABLE struct mallinfo mallinfo(void)
{
    struct keel_heap_figures figures = keel_heap_stats(keel_heap_main());
    return (struct mallinfo){
        .arena = figures.used + figures.free,
        .usmblks = figures.peak,
        .uordblks = figures.used,
        .fordblks = figures.free,
    };
}

REPLACEABLE struct mallinfo _mallinfo_r(struct _reent *context)
{
    (void)context;
    return mallinfo();
}
