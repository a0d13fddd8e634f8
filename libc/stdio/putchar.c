/* Alone in its member, so that the console can tell whether the program has its own. */
#include "crt/console/adopt.h"
#include "stream.h"

REPLACEABLE int putchar(int c)
{
    unsigned char byte = (unsigned char)c;
    return __keel_stdout_write((const char *)&byte, 1) | byte;
}

PUTCHAR_NOT_ADOPTED
