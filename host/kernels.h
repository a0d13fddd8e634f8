#pragma once

#include "host/link_faults.h"

/* Appends what would go wrong unnoticed between a known RTOS and keel's whole runtime. `inputs` may
 * be empty, and then an overlap with the heap is not found. */
void find_kernel_faults(const struct image *image, input_symbols inputs, link_faults *found);
