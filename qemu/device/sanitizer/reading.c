/* fgets, which the link puts in front of the real one. */
#include <stdio.h>

#include "qemu/device/sanitizer/shadow.h"

__typeof__(fgets) __real_fgets;

/* All of the room is checked, since a line cannot be measured before it is read. */
char *__wrap_fgets(char *line, int size, FILE *stream)
{
    if (size > 0) {
        __keel_check_access((uintptr_t)line, (size_t)size, CALLER, true);
    }
    return __real_fgets(line, size, stream);
}
