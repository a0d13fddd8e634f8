/* A linked ARM image, as the host commands read it. */
#pragma once

#include <gelf.h>
#include <stdint.h>

#include "host/util.h"

struct section {
    const char *name;
    uint32_t address, size, type, flags;
    uint8_t *bytes; /* within image.file; NULL if the section has no contents */
};

struct symbol {
    const char *name;
    uint32_t value, size; /* a Thumb function's value is odd */
    uint8_t type, binding;
    uint16_t section;
};

struct image {
    const char *path;
    uint8_t *file; /* a private copy, which the command may patch */
    size_t file_size;
    Elf *elf;
    LIST(struct section) sections; /* by ELF index */
    LIST(struct symbol) symbols;   /* defined ones, in ELF order; none if stripped */
};

/* Dies with the cause if the file is missing, truncated or not a linked ARM image. */
struct image *image_open(const char *path);

/* Each returns NULL if there is no such thing. A lookup by name is linear. */
const struct section *image_section(const struct image *image, const char *name);
const struct symbol *image_symbol(const struct image *image, const char *name);

/* The file's bytes for `size` bytes at the run-time `address`. */
uint8_t *image_bytes(const struct image *image, uint32_t address, uint32_t size);

struct relocation {
    unsigned type;
    uint32_t place, target; /* `target` is the symbol's value, without the addend */
};

typedef LIST(struct relocation) relocations;

/* Those of the sections that take up memory; none unless ld was given --emit-relocs. */
relocations image_relocations(const struct image *image);

/* A fact that the link recorded in .keel.target; linker/host/plan/facts.c lists the keys. */
const char *image_fact(const struct image *image, const char *key);

/* A fact that is a pair of numbers, such as `flash`. Returns false if the image has none. */
bool image_pair(const struct image *image, const char *key, uint32_t *first, uint32_t *second);

/* Whether a section that takes up memory has its run-time address outside the flash. */
bool image_is_ram(const struct image *image, const struct section *section);
