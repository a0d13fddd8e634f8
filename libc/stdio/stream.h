/* The seam between the stream functions and the streams. On its own, keel has only the three
 * standard ones, which are the console (stream.c and stream_input.c). A program that links newlib's
 * FILEs gets newlib_streams.c as well, whose definitions send everything through those. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

#include "crt/runtime.h"

/* Returns how many of the bytes were written. */
size_t __keel_stream_write(FILE *stream, const char *bytes, size_t length);

int __keel_stream_print(FILE *stream, const char *format, va_list arguments);

/* Returns the next byte, or EOF. */
int __keel_stream_read(FILE *stream);

/* Gives back the byte that was read last, so that the next read returns it. EOF is ignored. */
void __keel_stream_unread(FILE *stream, int byte);

/* setvbuf, for a valid mode. */
int __keel_stream_buffer(FILE *stream, char *buffer, int mode, size_t size);

/* For the functions that name no stream, since naming one costs a struct _reent. The first returns
 * 0 or EOF. */
int __keel_stdout_write(const char *bytes, size_t length);
int __keel_stdin_read(void);

INLINE void panic_not_a_stream(const FILE *stream)
{
    PANIC(KEEL_PANIC_MISUSE, "this FILE is not an open stream", stream, CALLER);
}

/* Tells the console's streams apart. Bytes for any other FILE have nowhere to go, and must not turn
 * up on the console. */
INLINE bool is_console_output(const FILE *stream)
{
    if (stream == stdout || stream == stderr) {
        return true;
    }
    if (stream != stdin) {
        panic_not_a_stream(stream);
    }
    return false;
}

INLINE int put_byte(int c, FILE *stream)
{
    unsigned char byte = (unsigned char)c;
    return __keel_stream_write(stream, (const char *)&byte, 1) ? byte : EOF;
}

/* strlen for bytes that go to a console, where its speed is not worth its flash. */
INLINE size_t length_of(const char *text)
{
    size_t length = 0;
    while (text[length]) {
        length++;
    }
    return length;
}
