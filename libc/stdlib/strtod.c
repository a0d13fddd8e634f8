/* The strtod family. */
#include <stdlib.h>

#include "libc/number/reader.h"

INLINE union real parse(const char *text, char **end, unsigned form)
{
    struct reader in = string_reader(text);
    union real number = {__keel_read_real(&in, form)};
    report_end(&in, text, end);
    return number;
}

REPLACEABLE double strtod(const char *restrict text, char **restrict end)
{
    return parse(text, end, NUMBER_WIDE).wide;
}

REPLACEABLE float strtof(const char *restrict text, char **restrict end)
{
    return parse(text, end, 0).narrow;
}

REPLACEABLE long double strtold(const char *restrict text, char **restrict end)
{
    return strtod(text, end);
}

REPLACEABLE double atof(const char *text)
{
    return strtod(text, NULL);
}
