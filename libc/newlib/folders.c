/* What newlib declares for folders but does not define. Test frameworks need it for reports. */
#include <string.h>

#include "files.h"

int _mkdir(const char *path, mode_t mode);

REPLACEABLE int mkdir(const char *path, mode_t mode)
{
    return _mkdir(path, mode);
}

/* Semihosting cannot ask for the folder's full name. Nor can it change folder, so this name serves
 * wherever the full one would. */
REPLACEABLE char *getcwd(char *name, size_t size)
{
    if (!name || size < sizeof ".") {
        errno = name && size ? ERANGE : EINVAL;
        return NULL;
    }
    return strcpy(name, ".");
}
