/* Small conversions for which newlib allocates. Its nano build has only single-byte locales. */
#define _DEFAULT_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

#include "crt/runtime.h"

REPLACEABLE wint_t btowc(int byte)
{
    return byte == EOF ? WEOF : (unsigned char)byte;
}

REPLACEABLE int wctob(wint_t wide)
{
    return wide <= 0xff ? (int)wide : EOF;
}

REPLACEABLE char *l64a(long value)
{
    static char text[7];
    char *next = text;
    for (uint32_t rest = (uint32_t)value; rest; rest /= 64) {
        uint32_t digit = rest % 64;
        *next++ = (char)(digit + (digit < 12 ? '.' : digit < 38 ? 'A' - 12 : 'a' - 38));
    }
    *next = '\0';
    return text;
}
