#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "host/system.h"

const char empty_device[] = "/dev/null";

char *absolute_path(const char *path)
{
    return realpath(path, NULL);
}

char *with_slashes(const char *path)
{
    return text("%s", path);
}

bool make_folder(const char *path)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

char *from_utf16(char *bytes, size_t *size)
{
    size_t room = 2 * *size;
    char *converted = allocate(room + 1, 1), *next = converted;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    bool valid = iconv(converter, &bytes, size, &next, &room) != (size_t)-1;
    iconv_close(converter);
    *size = (size_t)(next - converted);
    return valid ? converted : NULL;
}
