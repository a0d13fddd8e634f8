/* What standard C lacks, and keel-config needs. The files in host/system supply it. */
#pragma once

#include "host/util.h"

/* The running program's path. Like every path from here, it has '/' between its parts. */
char *own_path(void);

/* Returns NULL, with errno set, if there is no such file. */
char *absolute_path(const char *path);

/* A copy of a path that the user typed, with '/' between its parts. */
char *with_slashes(const char *path);

/* Returns false, with errno set, if the folder is not there and cannot be made. */
bool make_folder(const char *path);

/* Returns NULL if the bytes, which start with a byte-order mark, are not UTF-16. */
char *from_utf16(char *bytes, size_t *size);

/* The name of the file that reads as empty. */
extern const char empty_device[];
