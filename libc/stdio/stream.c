/* stdout and stderr as the console, with no buffer and no state. */
#include <keel/console.h>

#include "batch.h"
#include "stream.h"

REPLACEABLE int __keel_stdout_write(const char *bytes, size_t length)
{
    keel_console_write(bytes, length);
    return 0;
}

REPLACEABLE size_t __keel_stream_write(FILE *stream, const char *bytes, size_t length)
{
    if (!is_console_output(stream)) {
        return 0;
    }
    keel_console_write(bytes, length);
    return length;
}

REPLACEABLE int __keel_stream_print(FILE *stream, const char *format, va_list arguments)
{
    return is_console_output(stream) ? print_in_batches(stream, format, arguments) : EOF;
}

REPLACEABLE int __keel_stream_buffer(FILE *stream, char *buffer, int mode, size_t size)
{
    (void)stream;
    (void)buffer;
    (void)mode;
    (void)size;
    return 0;
}

/* newlib's FILEs bring their own. */
REPLACEABLE int fflush(FILE *stream)
{
    (void)stream;
    return 0;
}
