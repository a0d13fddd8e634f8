/* The command line that the compiler's driver meant for the linker, sorted into what the front
 * treats differently. */
#pragma once

#include "host/util.h"

struct input_file {
    const char *path;
    bool on_demand; /* an archive that is not under --whole-archive */
};

struct command {
    const char *ld;     /* the real one */
    const char *tools;  /* what the paths of nm, ar and strip start with */
    const char *packed; /* the value of keel's flag, or NULL */
    const char *output;
    const char *plugin;   /* with which nm reads LTO objects */
    const char *multilib; /* the folder that the compiler's flags chose, or "." */
    bool is_lld, relocatable, big_endian;
    bool names_libc; /* a library of the toolchain's that has or uses a heap is among the inputs */
    bool keep_all;   /* --no-gc-sections */

    strings all;       /* as given, less keel's flag */
    strings program;   /* the user's options and inputs, in order, less those below */
    strings toolchain; /* -lm and the like, which must be searched after keel */
    strings scripts;   /* -T and its file, for each */
    strings folders;   /* where libraries are looked for */
    strings placed;    /* each NAME=ADDRESS of --section-start */
    strings stripping; /* -s and the like, which must wait until the image is checked */
    LIST(struct input_file) inputs; /* the objects and archives among `program` */
};

struct command *command_read(int argc, char **argv);

/* The path of `name` in the first of the folders that has it, or NULL. */
const char *find_in(strings folders, const char *name);
