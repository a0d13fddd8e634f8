/* The strtol family. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "libc/number/reader.h"

static uint64_t parse(const char *text, char **end, int base, unsigned form)
{
    struct reader in;
    uint64_t value = 0;
    if (base == 1 || (unsigned)base > LARGEST_BASE) {
        in.accepted = 0;
        errno = EINVAL;
    } else {
        int32_t small;
        const char *rest = !KEEL_SMALL && base <= 16
                               ? __keel_read_short_integer(text, (unsigned)base, &small)
                               : NULL;
        if (rest) {
            in.accepted = (uintptr_t)rest;
            value = (uint64_t)small;
        } else {
            in = string_reader(text);
            value = __keel_read_integer(&in, (unsigned)base, form);
        }
    }
    report_end(&in, text, end);
    return value;
}

REPLACEABLE long strtol(const char *restrict text, char **restrict end, int base)
{
    return (long)parse(text, end, base, NUMBER_SIGNED);
}

REPLACEABLE unsigned long strtoul(const char *restrict text, char **restrict end, int base)
{
    return (unsigned long)parse(text, end, base, 0);
}

REPLACEABLE long long strtoll(const char *restrict text, char **restrict end, int base)
{
    return (long long)parse(text, end, base, NUMBER_WIDE | NUMBER_SIGNED);
}

REPLACEABLE unsigned long long strtoull(const char *restrict text, char **restrict end, int base)
{
    return parse(text, end, base, NUMBER_WIDE);
}

REPLACEABLE intmax_t strtoimax(const char *restrict text, char **restrict end, int base)
{
    return strtoll(text, end, base);
}

REPLACEABLE uintmax_t strtoumax(const char *restrict text, char **restrict end, int base)
{
    return strtoull(text, end, base);
}
