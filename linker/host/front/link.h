/* One link, as the parts of the front see it. */
#pragma once

#include "host/link_faults.h"
#include "host/scratch.h"
#include "linker/host/config/options.h"
#include "linker/host/front/command.h"
#include "linker/host/front/variant.h"

struct link {
    const struct command *command;
    const struct options *options;
    const struct device *device;
    struct variant variant;
    const char *library;   /* the variant's folder */
    input_symbols symbols; /* of the user's inputs */
    strings compiled;      /* what run_linker returned */
};

/* An input section, as ld's map lists it. */
struct piece {
    const char *name, *file;
    uint32_t address, size;
    const struct section *section; /* where it went, unless it is dropped */
    bool is_dropped;
};
typedef LIST(struct piece) pieces;

/* map.c: ld's flags for a map, and what that lists, which is nothing if the link left none. */
strings map_flags(const struct link *link);
pieces map_read(const struct link *link, const struct image *image);

/* run.c: runs the linker, once, with `first` ahead of the program's inputs. If that fails, it gives
 * advice and exits. Returns the objects that lld's LTO made; GCC's deletes its own. */
strings run_linker(const struct link *link, strings first);

/* overrides.c: flags that settle whose definition counts, as of a library's own malloc. */
strings overrides_prepare(const struct link *link);

/* handlers.c. The first refuses handlers that cannot work, and returns the library members that
 * must be linked outright for a strong definition to beat a weak one. */
strings handlers_prepare(const struct link *link);
void handlers_check(const struct link *link, const struct image *image, pieces map);

/* spinning.c: leads each vector whose handler would hide a failure to keel's report instead. */
void replace_spinning_handlers(const struct link *link, const struct image *image);

/* advice.c: prints the remedy for each error in ld's output that keel knows. */
void advise(const struct command *command, const char *errors);

/* refusals.c. The first dies unless the faults are only doubtful. The second dies if the link kept
 * code for another core, or that needs RTTI, exceptions or the like. */
void refuse_faults(link_faults faults);
void refuse_unsupported(const struct link *link, const struct image *image);

/* usage.c: records in the image how much of it is keel's. */
void usage_record(const struct link *link, const struct image *image, pieces map);
