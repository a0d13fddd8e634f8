/* Alone in its member, so that the console can tell whether the program has its own. */
#include "crt/console/adopt.h"
#include "stream.h"

REPLACEABLE int fputc(int c, FILE *stream)
{
    return put_byte(c, stream);
}

FPUTC_NOT_ADOPTED
