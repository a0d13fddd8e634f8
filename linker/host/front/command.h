/* The command line that GCC meant for ld, sorted into what the link step treats differently. */
#pragma once

#include "host/util.h"

struct input_file {
    const char *path;
    bool on_demand; /* an archive that is not under --whole-archive */
};

struct command {
    const char *ld;     /* the real one */
    const char *tools;  /* its folder, which also holds nm and ar */
    const char *packed; /* the value of keel's flag, or NULL */
    const char *output;
    const char *plugin;   /* GCC's, for LTO objects */
    const char *multilib; /* the folder that the compiler's flags chose, or "." */
    bool relocatable, big_endian;
    bool keep_all; /* --no-gc-sections */

    strings all;                    /* as given, less keel's flag */
    strings program;                /* the user's options and inputs, in order, less those below */
    strings toolchain;              /* -lm and the like, which must be searched after keel */
    strings scripts, insertions;    /* -T and its file: whole scripts, and those that INSERT */
    strings placed;                 /* each NAME=ADDRESS of --section-start */
    strings stripping;              /* -s and the like, which must wait for the last pass */
    LIST(struct input_file) inputs; /* the objects and archives among `program` */
};

struct command *command_read(int argc, char **argv);
