/* Descriptors 0 to 2 are the console. The others are files, of which a program has none
 * (no_files.c) unless semihosting brings the host's (options/host-files.c). */
#pragma once

#include <errno.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <unistd.h>

#include "crt/runtime.h"

/* These return what the system calls of the same names do. */
int __keel_file_write(int file, const void *bytes, size_t length);
int __keel_file_read(int file, void *bytes, size_t length);
int __keel_file_close(int file);
off_t __keel_file_seek(int file, off_t offset, int whence);

bool __keel_file_is_on_host(int file);

/* Returns the number of bytes in the file, or -1 with errno set. */
off_t __keel_file_size(int file);

/* The start of a temporary file's name, which sets it apart from those of other programs. `name`
 * has room for TEMPORARY_PREFIX_SIZE bytes. */
enum { TEMPORARY_PREFIX_SIZE = 96 };
void __keel_temporary_prefix(char *name);

int _open(const char *path, int flags, ...);
int _close(int file);
int _fstat(int file, struct stat *status);

INLINE bool is_console(int file)
{
    return file >= STDIN_FILENO && file <= STDERR_FILENO;
}

static inline int refuse(int error)
{
    errno = error;
    return -1;
}
