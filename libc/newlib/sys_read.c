/* Alone in its member, so that the console can tell whether the program has its own. */
#include <keel/console.h>

#include "crt/console/adopt.h"
#include "files.h"

const bool __keel_read_knows_files = true;

REPLACEABLE int _read(int file, void *bytes, size_t length)
{
    if (file != STDIN_FILENO) {
        return __keel_file_read(file, bytes, length);
    }
    /* One byte, since the console cannot say whether waiting for another would block. */
    int byte = length ? keel_console_read() : -1;
    if (byte < 0) {
        return 0;
    }
    *(char *)bytes = (char)byte;
    return 1;
}

READ_NOT_ADOPTED
