/* keel-run's command line. */
#pragma once

#include "host/util.h"

struct options {
    const char *image;
    strings arguments; /* main's argv, or none */
    const char *board; /* NULL for the one that the image names */
    double timeout;    /* in seconds; 0 is none */
    int icount;        /* negative for the board's own */
    const char *expect;
    bool gdb, reset_on_panic;
    const char *decode;
    bool profile;
    const char *save_profile, *baseline;
    double tolerance; /* in per cent */
};

bool options_need_trace(const struct options *options);

/* Dies on a bad option, and exits after --help and --version. */
struct options options_parse(int argc, char **argv);
