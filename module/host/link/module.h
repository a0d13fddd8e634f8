/* A linked module on its way to becoming an image. */
#pragma once

#include "host/image.h"
#include "module/format.h"

/* The symbols that <keel/module_self.h> makes. */
#define IMPORT_PREFIX "__keel_import_"
#define EXPORT_PREFIX "__keel_export_"

#define NO_THREAD_LOCALS                                                                           \
    "a module cannot have thread-local variables; each instance has the plain ones to itself"

struct fixup {
    uint32_t address; /* of a word in the workspace */
    enum module_base base;
};

struct linked_module {
    const struct image *elf;
    const char *name;    /* the output, for messages */
    uint32_t origins[2]; /* where module.ld puts each base */
    LIST(struct fixup) fixups;
    bool uses_heap;
};

static inline enum module_base base_of(const struct linked_module *module, uint32_t address)
{
    return address >= module->origins[BASE_WORKSPACE] ? BASE_WORKSPACE : BASE_IMAGE;
}

/* relocations.c: fills in `fixups` and `uses_heap`. Dies, naming each, if the module holds
 * references that would be wrong at another address. */
void find_fixups(struct linked_module *module);

/* pack.c: returns the whole image, which starts with its header. */
struct module_header *pack_module(const struct linked_module *module, uint32_t features);

/* features.c: what the code of a linked module or firmware uses, as enum module_feature. */
uint32_t features_of(const struct image *elf, bool hard_float);
