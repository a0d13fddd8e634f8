/* A program that names the main heap gets all of it, even if its own malloc only wraps that. */
#include "alloc/gate.h"

LOADS(__keel_malloc);
LOADS(__keel_free);

struct keel_heap *keel_heap_main(void)
{
    return open_main_heap();
}
