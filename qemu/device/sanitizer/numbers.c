/* The functions that read an integer, which the link puts in front of the real ones. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "qemu/device/sanitizer/shadow.h"

__typeof__(strtoull) __real_strtoull;

/* Only reading the number shows where it ends. The byte after it is read too. */
static void check_number(const char *text, int base, const void *caller)
{
    char *end;
    int error = errno;
    __real_strtoull(text, &end, base);
    errno = error;
    __keel_check_access((uintptr_t)text, (size_t)(end - text) + 1, caller, false);
}

#define WRAP_STRTO(type, name)                                                                     \
    __typeof__(name) __real_##name;                                                                \
    type __wrap_##name(const char *text, char **end, int base)                                     \
    {                                                                                              \
        check_number(text, base, CALLER);                                                          \
        return __real_##name(text, end, base);                                                     \
    }
WRAP_STRTO(long, strtol)
WRAP_STRTO(unsigned long, strtoul)
WRAP_STRTO(long long, strtoll)
WRAP_STRTO(unsigned long long, strtoull)
WRAP_STRTO(intmax_t, strtoimax)
WRAP_STRTO(uintmax_t, strtoumax)

#define WRAP_ATO(type, name)                                                                       \
    __typeof__(name) __real_##name;                                                                \
    type __wrap_##name(const char *text)                                                           \
    {                                                                                              \
        check_number(text, 10, CALLER);                                                            \
        return __real_##name(text);                                                                \
    }
WRAP_ATO(int, atoi)
WRAP_ATO(long, atol)
WRAP_ATO(long long, atoll)
