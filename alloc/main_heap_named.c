/* A program that names the main heap gets all of it, even if its own malloc only wraps that. */
#include "alloc/gate.h"

LOADS(__keel_malloc);
LOADS(__keel_free);

struct keel_heap *keel_heap_main(void)
{
    return __keel_main_heap.region.first ? &__keel_main_heap : __keel_open_main_heap();
}
