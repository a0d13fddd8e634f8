/* newlib's tmpnam allocates its result, and would give the same names to programs that run side by
 * side on one host. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>

#include "files.h"

enum { NAME_SIZE = TEMPORARY_PREFIX_SIZE + sizeof ".ffffffff" };

static char *unused_name(char *name)
{
    static unsigned serial;
    __keel_temporary_prefix(name);
    char *end = name + strlen(name);
    for (;;) {
        sprintf(end, ".%x", serial++);
        int file = _open(name, O_RDONLY, 0);
        if (file < 0) {
            return errno == ENOSYS ? NULL : name;
        }
        _close(file);
    }
}

REPLACEABLE char *tmpnam(char *name)
{
    static char result[NAME_SIZE];
    return unused_name(name ? name : result);
}

/* What newlib's tmpfile calls. */
REPLACEABLE char *_tmpnam_r(struct _reent *context, char *name)
{
    (void)context;
    return tmpnam(name);
}
