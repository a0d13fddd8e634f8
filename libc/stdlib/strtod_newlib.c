/* The other names in newlib's member for strtod, any of which would bring all of that into the
 * link. Its strtold calls the last. The decimal point is '.' in every locale that newlib-nano has.
 */
#define _GNU_SOURCE
#include <stdlib.h>

#include "crt/runtime.h"

REPLACEABLE double strtod_l(const char *restrict text, char **restrict end, locale_t locale)
{
    (void)locale;
    return strtod(text, end);
}

REPLACEABLE float strtof_l(const char *restrict text, char **restrict end, locale_t locale)
{
    (void)locale;
    return strtof(text, end);
}

REPLACEABLE double _strtod_r(struct _reent *context, const char *restrict text, char **restrict end)
{
    (void)context;
    return strtod(text, end);
}

REPLACEABLE double _strtod_l(struct _reent *context, const char *restrict text, char **restrict end,
                             locale_t locale)
{
    (void)locale;
    return _strtod_r(context, text, end);
}
