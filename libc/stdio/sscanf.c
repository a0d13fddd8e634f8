/* Formatted input from a string. */
#include <stdio.h>

#include "conversion.h"
#include "scanner.h"

/* Inlined, since a program seldom calls both of its users. */
INLINE int scan_string(const char *string, const char *format, va_list arguments)
{
    struct reader in = string_reader(string);
    return __keel_scan(&in, format, arguments);
}

REPLACEABLE int vsscanf(const char *string, const char *format, va_list arguments)
{
    return scan_string(string, format, arguments);
}

REPLACEABLE int sscanf(const char *string, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = scan_string(string, format, arguments);
    va_end(arguments);
    return count;
}

INTEGER_FORM(siscanf, sscanf);
INTEGER_FORM(vsiscanf, vsscanf);
