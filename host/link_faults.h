/* Faults of a link that the linker accepts. The front refuses them, and keel-check finds them in an
 * image that was linked without the front. */
#pragma once

#include "host/image.h"
#include "host/inputs.h"

struct link_fault {
    const char *kind;    /* as keel-check's JSON names it */
    const char *subject; /* the handler's name, or else the kind again */
    const char *message, *remedy;
    bool is_doubtful; /* it deserves only a warning */
};
typedef LIST(struct link_fault) link_faults;

extern const char rtti_remedy[], exceptions_remedy[];

/* These append to `found`. */

/* RTTI and exceptions. `inputs` may be empty, and then the message cannot name the object. */
void find_unsupported(const struct image *image, input_symbols inputs, link_faults *found);

/* By the attributes that GNU ld has merged. `core` is as -mcpu takes it. */
void find_wrong_core(const struct image *image, const char *target, const char *core, bool has_fpu,
                     link_faults *found);
struct link_fault wrong_core_fault(const char *culprit, const char *target, const char *core);

struct handler_search {
    const struct image *image;
    input_symbols inputs;
    strings vector_names;
    strings excused;            /* those of `vector_names` that need not be in a vector */
    const char *target;         /* as keel-config takes it; NULL if keel did not link the image */
    const char *handler_suffix; /* how the vendor's names end; may be NULL */
    bool is_arm7;

    /* Whether a function of the image is used in a way that leaves no relocation. */
    bool (*is_used)(const void *context, const struct symbol *function);
    const void *context;
};

/* Functions that are named like handlers but reach no vector, and handlers and hooks that C++ has
 * mangled. A command that calls this links libdw. */
void find_stray_handlers(const struct handler_search *search, link_faults *found);

/* The functions that keel finds by name alone, as it does handlers. */
strings hook_names(void);
