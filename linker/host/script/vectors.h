/* The vector table: which handler names lead where. */
#pragma once

#include <stdio.h>

#include "linker/host/devices/device.h"

/* Names that fill one slot. The program may define any one of them. */
struct vector {
    strings names; /* the last that is defined wins */
    /* These serve only if none of `names` is defined. No archive is searched for them, since
     * libopencm3's has a weak default of each, and an SDK's has a driver for each. */
    strings library_names;
    const char *fallback; /* keel's entry for a slot with no handler */
    int slot;             /* -1 for a name that is known but in no slot of its own */
};

typedef LIST(struct vector) vectors;

vectors vectors_of(const struct device *device);

/* Whether only a failure leads to the slot. */
bool is_fault_slot(const struct device *device, int slot);

void write_handlers(FILE *out, const struct device *device);
void write_vector_table(FILE *out, const struct device *device);
