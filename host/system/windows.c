// lint: windows
#include <direct.h>
#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "host/system.h"

const char empty_device[] = "NUL";

/* Compilers and linkers take a backslash in a response file for an escape. */
char *with_slashes(const char *path)
{
    char *copy = text("%s", path);
    for (char *at = copy; (at = strchr(at, '\\'));) {
        *at = '/';
    }
    return copy;
}

char *own_path(void)
{
    char *path = allocate(MAX_PATH, 1);
    DWORD length = GetModuleFileNameA(NULL, path, MAX_PATH);
    return length && length < MAX_PATH ? with_slashes(path) : NULL;
}

char *absolute_path(const char *path)
{
    const char *full = _access(path, 0) == 0 ? _fullpath(NULL, path, 0) : NULL;
    return full ? with_slashes(full) : NULL;
}

bool make_folder(const char *path)
{
    return _mkdir(path) == 0 || errno == EEXIST;
}

char *from_utf16(char *bytes, size_t *size)
{
    if (bytes[0] == '\xfe') {
        _swab(bytes, bytes, (int)*size);
    }
    int units = (int)(*size / 2) - 1, room = 3 * units;
    char *converted = allocate((size_t)room + 1, 1);
    int length = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, (wchar_t *)bytes + 1, units,
                                     converted, room, NULL, NULL);
    bool valid = *size % 2 == 0 && (length || !units);
    *size = (size_t)length;
    return valid ? converted : NULL;
}
