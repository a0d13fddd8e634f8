/* The functions that name no stream. */
#include "stream.h"

REPLACEABLE int puts(const char *text)
{
    return __keel_stdout_write(text, length_of(text)) ? EOF : __keel_stdout_write("\n", 1);
}

REPLACEABLE int getchar(void)
{
    return __keel_stdin_read();
}
