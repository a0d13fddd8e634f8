/* One link, as the parts of the link step see it. */
#pragma once

#include "host/image.h"
#include "host/inputs.h"
#include "host/scratch.h"
#include "linker/host/config/options.h"
#include "linker/host/front/command.h"
#include "linker/host/front/evidence.h"
#include "linker/host/front/variant.h"

struct link {
    const struct command *command;
    const struct options *options;
    const struct device *device;
    const char *variant;
    input_symbols symbols; /* of the user's inputs */
};

/* What one pass of ld adds to the user's command. */
struct plan {
    strings objects;   /* option objects by name, the strongest first */
    strings steps;     /* start-up steps to keep */
    strings discarded; /* input sections to leave out */
    strings aliases;   /* NAME=OTHER */
    bool is_probe;     /* may overflow the memory, since a later pass may need less */
};

/* handlers.c. The first refuses handlers that cannot work, and returns the library members that
 * must be linked outright for a strong definition to beat a weak one. */
strings handlers_prepare(const struct link *link);
void handlers_check(const struct link *link, const struct image *image);

/* plan.c: the option objects that the options and the device call for. */
strings chosen_objects(const struct link *link);
/* Those of them that also apply to a module. */
strings library_objects(const struct link *link);

enum guard { GUARD_NONE, GUARD_MPU, GUARD_LIMIT };
enum guard guard_of(const struct link *link);

/* trim.c: adds to `plan` what follows from the image of an earlier pass, or, if `image` is NULL,
 * what suits most programs. Returns whether an image linked by `before` would work. */
bool trim(const struct link *link, const struct image *image, const struct plan *before,
          struct plan *plan);

/* steps.c: the part of `trim` that is about start-up. */
bool choose_steps(const struct link *link, const struct image *image, const struct plan *before,
                  struct plan *plan);

/* redirect.c: adds the aliases without which `image` would go wrong. */
void redirect(const struct link *link, const struct image *image, strings *aliases);

/* heap_choice.c: the option objects for the allocator that the first pass shows to be enough. */
strings heap_choice(const struct link *link, const struct image *probe);

/* facts.c: a script that writes .keel.target. */
char *facts_script(const struct link *link);

/* advice.c: prints the remedy for each error in ld's output that keel knows. */
void advise(const struct command *command, const char *errors);
extern const char rtti_remedy[], exceptions_remedy[];

/* refusals.c: dies if the first pass linked code that needs RTTI, exceptions or the like. */
void refuse_unsupported(const struct link *link, const struct image *probe);

/* usage.c: ld's flags for a map, and the facts that are worked out from it after the last pass. */
extern const char usage_unknown[];
strings usage_flags(const struct link *link);
void usage_record(const struct link *link, const char *library, const struct image *image);
