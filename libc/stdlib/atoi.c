/* These report no errors, so they do without strtol and errno. A value too large wraps around. */
#include <stdbool.h>
#include <stdlib.h>

#include "crt/runtime.h"
#include "libc/ctype/ascii.h"

/* Steps over the white space and the sign that may lead a number. Returns true for a minus. */
INLINE bool skip_to_digits(const char **text)
{
    while (ASCII_IS_SPACE(**text)) {
        ++*text;
    }
    bool negative = **text == '-';
    if (negative || **text == '+') {
        ++*text;
    }
    return negative;
}

#define DEFINE(name, type)                                                                         \
    REPLACEABLE type name(const char *text)                                                        \
    {                                                                                              \
        bool negative = skip_to_digits(&text);                                                     \
        unsigned type value = 0;                                                                   \
        for (; ASCII_IS_DIGIT(*text); text++) {                                                    \
            value = 10 * value + (unsigned)(*text - '0');                                          \
        }                                                                                          \
        return (type)(negative ? -value : value);                                                  \
    }

DEFINE(atoi, int)
DEFINE(atoll, long long)

REPLACEABLE long atol(const char *text)
{
    return atoi(text);
}
