/* stdin as the console, with room to give one byte back. */
#include <keel/console.h>

#include "stream.h"

/* One more than the byte, so that EOF is 0 and means that there is none. */
static int given_back;

REPLACEABLE int __keel_stdin_read(void)
{
    int byte = given_back + EOF;
    given_back = 0;
    return byte == EOF ? keel_console_read() : byte;
}

REPLACEABLE int __keel_stream_read(FILE *stream)
{
    return is_console_output(stream) ? EOF : __keel_stdin_read();
}

REPLACEABLE void __keel_stream_unread(FILE *stream, int byte)
{
    if (stream == stdin) {
        given_back = byte - EOF;
    }
}
