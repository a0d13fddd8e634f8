/* The file of counts that gcov reads, as GCC 12 and later lay it out. */
#pragma once

#include <stdint.h>

#include "host/util.h"

struct gcda_function {
    uint32_t identity[3];
    uint32_t arc_count; /* 0 for an inline function whose copy the linker took from elsewhere */
    uint64_t *arcs;
};

struct gcda {
    uint32_t version, stamp, checksum;
    uint32_t runs;
    LIST(struct gcda_function) functions;
};

/* Writes the file, adding what it holds already if that is of the same build of the object. */
void gcda_add_to(struct gcda *counts, const char *path);
