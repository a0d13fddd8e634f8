#pragma once

#include "host/link_faults.h"

/* Appends what would go wrong unnoticed between keel's whole runtime and a known RTOS, or a
 * program's own _sbrk. `inputs` may be empty, and then an overlap with the heap is not found. */
void find_kernel_faults(const struct image *image, input_symbols inputs, link_faults *found);
