/* What the loader's files share. check.c, place.c and find.c touch no hardware and run no module
 * code, so they also build for the host, where they are fuzzed. */
#pragma once

#include "keel/module.h"
#include "module/format.h"

/* The services that every host offers. */
extern const struct keel_service __keel_module_services[];

/* A search of the caller's services that resumes after its last hit. */
struct service_search {
    const struct keel_service *table, *next;
};

/* Returns NULL if neither the caller nor keel offers `name`. */
const struct keel_service *__keel_module_service(struct service_search *search, const char *name);

/* For an image that has passed keel_module_check: tests the workspace, then fills it. */
int __keel_module_place(const struct module_header *header, const struct keel_service *services,
                        void *workspace, size_t size);

/* Returns the image of a loaded instance, or panics. */
const struct module_header *__keel_module_header(const struct keel_module *module);

static inline const void *image_at(const struct module_header *header, uint32_t offset)
{
    return (const char *)header + offset;
}
