/* Addresses as function names and lines of source. */
#pragma once

#include "host/image.h"

struct place {
    const char *function; /* as the linker spells it, or in words if there is none */
    const char *file;     /* NULL without debug information */
    int line;
    uint32_t address; /* within a module, as its own ELF file has it */
    bool is_keels;
};

typedef LIST(struct place) places;

/* The function that holds `address`, by the plainest of its names, or NULL. */
const struct symbol *function_at(const struct image *image, uint32_t address);

/* At least one place: the innermost inlined function first, and last the real one. */
places places_at(const struct image *image, uint32_t address);
