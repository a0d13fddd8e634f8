/* Alone in its member, so that the console can tell whether the program has its own. */
#include <keel/console.h>

#include "crt/console/adopt.h"
#include "files.h"

const bool __keel_write_knows_files = true;

REPLACEABLE int _write(int file, const void *bytes, size_t length)
{
    if (file != STDOUT_FILENO && file != STDERR_FILENO) {
        return __keel_file_write(file, bytes, length);
    }
    keel_console_write(bytes, length);
    return (int)length;
}

WRITE_NOT_ADOPTED
