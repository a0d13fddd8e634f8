/* Debian's GCC never reads newlib's <limits.h>, so portable code finds no length for a path. */
#include_next <limits.h>

#ifndef _POSIX_PATH_MAX
#define _POSIX_PATH_MAX 256
#endif
