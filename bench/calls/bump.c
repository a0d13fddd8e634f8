/* The explicit bump allocator, used for scratch work. */
#include <keel/bump.h>

#include "bench/workload.h"

MEASURED void *call_bump_alloc(size_t size)
{
    return keel_bump_alloc(size);
}

MEASURED struct keel_mark call_bump_mark(void)
{
    return keel_bump_mark();
}

MEASURED void call_bump_release(struct keel_mark mark)
{
    keel_bump_release(mark);
}

int main(void)
{
    restart_random();
    size_t left = keel_bump_left();
    for (int round = 0; round < 20; round++) {
        struct keel_mark mark = call_bump_mark();
        for (int i = 0; i < 10; i++) {
            if (!call_bump_alloc(random_in(4, 2000))) {
                return 1;
            }
        }
        call_bump_release(mark);
    }
    return keel_bump_left() != left;
}
