/* Reads QEMU's log of executed code as it streams by. Its memory grows with the amount of code,
 * not with the length of the run. */
#pragma once

#include "qemu/host/profile/calls.h"

struct block;

struct trace {
    const struct image *image;
    struct calls calls;
    struct function *functions; /* one for each of the image's symbols, then one for other code */
    void *blocks;               /* a tsearch tree, by QEMU's key */
    LIST(uint8_t) listing;      /* the code of a block that has just been translated */
    bool listing_is_arm;
    const struct block *last; /* not yet billed, since QEMU may say that it did not all run */
    unsigned extra_transfers; /* of its unaligned accesses */
};

struct trace *trace_new(const struct image *image, const char *core);

/* The arguments that make `qemu` write the trace for that core. `topics` are others for its log. */
strings trace_arguments(const char *qemu, const char *core, const char *topics);

/* Returns false if the line is no part of the trace. */
bool trace_line(struct trace *trace, const char *line);

/* Ends every open call. */
void trace_close(struct trace *trace);
