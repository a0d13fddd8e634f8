/* What a program without a file system is told. */
#include <string.h>

#include "files.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

REPLACEABLE int __keel_file_write(int file, const void *bytes, size_t length)
{
    return refuse(EBADF);
}

REPLACEABLE int __keel_file_read(int file, void *bytes, size_t length)
{
    return refuse(EBADF);
}

REPLACEABLE int __keel_file_close(int file)
{
    return refuse(EBADF);
}

REPLACEABLE off_t __keel_file_seek(int file, off_t offset, int whence)
{
    return refuse(EBADF);
}

REPLACEABLE off_t __keel_file_size(int file)
{
    return refuse(EBADF);
}

REPLACEABLE bool __keel_file_is_on_host(int file)
{
    return false;
}

/* newlib's own, for a program that brings a file system. */
REPLACEABLE void __keel_temporary_prefix(char *name)
{
    strcpy(name, "/tmp/t1");
}

REPLACEABLE int _open(const char *path, int flags, ...)
{
    return refuse(ENOSYS);
}

REPLACEABLE int _stat(const char *path, struct stat *status)
{
    return refuse(ENOSYS);
}

REPLACEABLE int _unlink(const char *path)
{
    return refuse(ENOSYS);
}
