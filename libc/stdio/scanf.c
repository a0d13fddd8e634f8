/* Formatted input from a stream. */
#include "conversion.h"
#include "scanner.h"
#include "stream.h"

struct stream_reader {
    struct reader reader;
    FILE *stream;
    uintptr_t held_at; /* the place of `held` in the input */
    int held;
};

static int fetch(struct reader *reader)
{
    struct stream_reader *in = (struct stream_reader *)reader;
    if (in->held_at != reader->at) {
        in->held_at = reader->at;
        in->held = __keel_stream_read(in->stream);
    }
    return in->held;
}

REPLACEABLE int vfscanf(FILE *stream, const char *format, va_list arguments)
{
    struct stream_reader in;
    in.reader.at = 1;
    in.reader.fetch = fetch;
    in.stream = stream;
    in.held_at = 0;
    int count = __keel_scan(&in.reader, format, arguments);
    if (in.held_at == in.reader.at && in.held != EOF) {
        __keel_stream_unread(stream, in.held);
    }
    return count;
}

REPLACEABLE int fscanf(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = vfscanf(stream, format, arguments);
    va_end(arguments);
    return count;
}

REPLACEABLE int vscanf(const char *format, va_list arguments)
{
    return vfscanf(stdin, format, arguments);
}

REPLACEABLE int scanf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = vfscanf(stdin, format, arguments);
    va_end(arguments);
    return count;
}

INTEGER_FORM(iscanf, scanf);
INTEGER_FORM(viscanf, vscanf);
INTEGER_FORM(fiscanf, fscanf);
INTEGER_FORM(vfiscanf, vfscanf);
