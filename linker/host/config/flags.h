/* The flags for the compiler's driver, apart from those that name what a link adds. */
#pragma once

#include "linker/host/config/options.h"

/* Where keel's files are, in an installed tree or an export. */
struct places {
    const char *include;
    const char *library; /* needed only for the link flags of --heap-only */
};

/* `output` is any of PRINT_CFLAGS, PRINT_CXXFLAGS and PRINT_LIBS. */
strings driver_flags(const struct options *options, unsigned output, struct places places);

/* Escapes them as make, eval and a response file read them. A bare $(...) cannot undo that. */
void write_flags(FILE *out, strings flags, char separator);
