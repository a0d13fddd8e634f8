/* Output to a stream. */
#include "printer.h"
#include "stream.h"

REPLACEABLE size_t fwrite(const void *items, size_t size, size_t count, FILE *stream)
{
    size_t total = size * count;
    if (!total) {
        return 0;
    }
    /* Counted down, since a division would cost every program on a core that lacks one. */
    for (size_t written = __keel_stream_write(stream, items, total); total > written; count--) {
        total -= size;
    }
    return count;
}

REPLACEABLE int fputs(const char *text, FILE *stream)
{
    size_t length = length_of(text);
    return __keel_stream_write(stream, text, length) == length ? 0 : EOF;
}

REPLACEABLE int putc(int c, FILE *stream)
{
    return put_byte(c, stream);
}

REPLACEABLE int vfprintf(FILE *stream, const char *format, va_list arguments)
{
    return __keel_stream_print(stream, format, arguments);
}

REPLACEABLE int fprintf(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = __keel_stream_print(stream, format, arguments);
    va_end(arguments);
    return count;
}

INTEGER_FORM(fiprintf, fprintf);
INTEGER_FORM(vfiprintf, vfprintf);

REPLACEABLE int setvbuf(FILE *stream, char *buffer, int mode, size_t size)
{
    bool valid = mode == _IOFBF || mode == _IOLBF || mode == _IONBF;
    return valid ? __keel_stream_buffer(stream, buffer, mode, size) : EOF;
}

REPLACEABLE void setbuf(FILE *stream, char *buffer)
{
    setvbuf(stream, buffer, buffer ? _IOFBF : _IONBF, BUFSIZ);
}
