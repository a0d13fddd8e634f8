/* The strtod family, which the link puts in front of the real functions. */
#include <stdlib.h>

#include "qemu/device/sanitizer/shadow.h"

/* Only reading the number shows where it ends. The byte after it is read too. */
static void check_number(const char *text, char *stop, char **end, const void *caller)
{
    __keel_check_access((uintptr_t)text, (size_t)(stop - text) + 1, caller, false);
    if (end) {
        __keel_check_access((uintptr_t)end, sizeof *end, caller, true);
        *end = stop;
    }
}

#define WRAP(type, name, real, end, ...)                                                           \
    type __wrap_##name(__VA_ARGS__)                                                                \
    {                                                                                              \
        char *stop;                                                                                \
        type number = __real_##real(text, &stop);                                                  \
        check_number(text, stop, end, CALLER);                                                     \
        return number;                                                                             \
    }

__typeof__(strtof) __real_strtof;
__typeof__(strtod) __real_strtod;

WRAP(float, strtof, strtof, end, const char *text, char **end)
WRAP(double, strtod, strtod, end, const char *text, char **end)
WRAP(long double, strtold, strtod, end, const char *text, char **end)
WRAP(double, atof, strtod, NULL, const char *text)
