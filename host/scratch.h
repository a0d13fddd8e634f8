/* Temporary files for the host commands. */
#pragma once

#include "host/util.h"

/* Writes a file that goes when the command ends, and returns its path. */
const char *scratch_file(const char *name, const void *bytes, size_t size);
const char *scratch_text(const char *name, const char *contents);

/* Lists the files that another program has put beside those, which will now go too. */
strings scratch_adopt(void);
