/* The engine of --small has the same headers and checks as the other, and no fast paths. */
#pragma once

#include "alloc/lists.h"

/* Checks a free block, takes it out of its list, and returns where it ends. The lock is held. */
address __keel_heap_take_out(struct keel_heap *heap, address block);
