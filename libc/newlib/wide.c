/* newlib-nano 4 may be built without these, and then no program that has <iostream> links. As in
 * its one locale, a character is a byte. */
#include <newlib.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <wchar.h>

#include "crt/runtime.h"

#if __NEWLIB__ >= 4

/* Weak, or every link would load newlib's FILEs. <iostream> brings it. */
#pragma weak ungetc

REPLACEABLE wint_t(getwc)(FILE *stream)
{
    return btowc(getc(stream));
}

REPLACEABLE wint_t(putwc)(wchar_t wide, FILE *stream)
{
    int byte = wctob(wide);
    return byte == EOF ? WEOF : btowc(putc(byte, stream));
}

REPLACEABLE wint_t ungetwc(wint_t wide, FILE *stream)
{
    return ungetc ? btowc(ungetc(wctob(wide), stream)) : WEOF;
}

/* The conversions are snprintf's, which prints into the start of `text`. */
REPLACEABLE int swprintf(wchar_t *restrict text, size_t size, const wchar_t *restrict format, ...)
{
    char narrow_format[128];
    size_t at = 0;
    do {
        if (at == sizeof narrow_format || wctob(format[at]) == EOF) {
            return -1;
        }
        narrow_format[at] = (char)format[at];
    } while (format[at++]);

    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf((char *)text, size, narrow_format, arguments);
    va_end(arguments);
    bool fits = length >= 0 && (size_t)length < size;
    if (!fits && size) {
        text[0] = L'\0';
    }
    for (int i = fits ? length : -1; i >= 0; i--) {
        text[i] = ((unsigned char *)text)[i];
    }
    return fits ? length : -1;
}

#endif
