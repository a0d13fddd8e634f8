/* For a program that links newlib's FILEs, through fopen or feof say. keel's functions then work on
 * those, so that both libraries share each stream's flags, pushed-back bytes and order.
 * This member must follow those whose weak definitions it overrides in the archive, which is in the
 * order of their names. */
#include <keel/console.h>
#include <limits.h>
#include <reent.h>
#include <stdlib.h>

#include "libc/newlib/files.h"
#include "libc/stdio/batch.h"
#include "libc/stdio/stream.h"

/* What selects this member. Whatever sets up a FILE in newlib refers to the four functions of its
 * stdio.o, and nothing else does. GNU ld would find those before it came back to keel, so it is
 * given --wrap=__sclose. */
int __wrap___sclose(struct _reent *context, void *stream)
{
    return _close_r(context, ((FILE *)stream)->_file);
}

/* lld takes a name from the first library that has it, and any of the four may come first. These
 * stand-ins never run, since naming a fifth loads stdio.o, whose definitions are strong. */
static void stand_in(void)
{
    __builtin_trap();
}
REPLACEABLE void __sread(void) ALIAS(stand_in);
REPLACEABLE void __swrite(void) ALIAS(stand_in);
REPLACEABLE void __sseek(void) ALIAS(stand_in);
REPLACEABLE void __sclose(void) ALIAS(stand_in);
__asm__(".globl __seofread");

static int write_console(struct _reent *context, void *cookie, const char *bytes, int length)
{
    (void)context;
    (void)cookie;
    keel_console_write(bytes, (size_t)length);
    return length;
}

static int read_console(struct _reent *context, void *cookie, char *bytes, int length)
{
    (void)context;
    (void)cookie;
    (void)length;
    int byte = keel_console_read();
    *bytes = (char)byte;
    return byte >= 0;
}

static void attach_console(FILE *stream, short direction)
{
    stream->_read = read_console;
    stream->_write = write_console;
    stream->_flags = (short)(direction | __SNBF);
}

/* Before 4.3, newlib allocates the three, so this runs before the program can fill or seal the
 * heap. A constructor that prints may get here first. */
__attribute__((constructor(101))) static void open_standard_streams(void)
{
    static bool done;
    if (!done) {
        done = true;
        /* Any function that takes a stream makes newlib set them up. */
        (void)ferror(stdin);
        attach_console(stdin, __SRD);
        attach_console(stdout, __SWR);
        attach_console(stderr, __SWR);
    }
}

__attribute__((destructor(101))) static void flush_all_streams(void)
{
    fflush(NULL);
}

#if defined _REENT_STDIN || defined _REENT_GLOBAL_STDIO_STREAMS
/* All contexts have the same standard streams. */
static FILE *in_this_context(FILE *stream)
{
    return stream;
}
#else
/* A kernel's new context starts with placeholders, for which newlib would allocate three more
 * FILEs. It gets the program's instead. */
static FILE *in_this_context(FILE *stream)
{
    if (!_REENT->__sdidinit) {
        stdin = _stdin_r(_GLOBAL_REENT);
        stdout = _stdout_r(_GLOBAL_REENT);
        stderr = _stderr_r(_GLOBAL_REENT);
        _REENT->__sdidinit = 1;
    }
    const void *handle = stream;
    return handle == &__sf_fake_stdin    ? stdin
           : handle == &__sf_fake_stdout ? stdout
           : handle == &__sf_fake_stderr ? stderr
                                         : stream;
}
#endif

static FILE *opened(FILE *stream)
{
    if (!stream) {
        panic_not_a_stream(stream);
    }
    open_standard_streams();
    return in_this_context(stream);
}

/* A log on the host must be whole after a panic, and after a test run, neither of which calls exit.
 * So bytes wait only in a buffer that the program gave. */
static size_t write_buffered(FILE *stream, const char *bytes, size_t length)
{
    size_t done = 0;
    while (done < length && __sputc_r(_REENT, (unsigned char)bytes[done], stream) != EOF) {
        done++;
    }
    bool at_once = stream->_flags & __SMBF && __keel_file_is_on_host(stream->_file);
    return at_once && fflush(stream) ? 0 : done;
}

size_t __keel_stream_write(FILE *stream, const char *bytes, size_t length)
{
    stream = opened(stream);
    if ((stream->_flags & (__SWR | __SNBF)) != (__SWR | __SNBF)) {
        return write_buffered(stream, bytes, length);
    }
    /* With no buffer, newlib would pass these on one at a time. */
    size_t done = 0;
    while (done < length) {
        int sent = stream->_write(_REENT, stream->_cookie, bytes + done, (int)(length - done));
        if (sent <= 0) {
            stream->_flags |= __SERR;
            break;
        }
        done += (size_t)sent;
    }
    return done;
}

int __keel_stdout_write(const char *bytes, size_t length)
{
    return __keel_stream_write(stdout, bytes, length) == length ? 0 : EOF;
}

int __keel_stream_print(FILE *stream, const char *format, va_list arguments)
{
    return print_in_batches(opened(stream), format, arguments);
}

void __keel_send_batch(struct printer *out)
{
    FILE *stream = ((struct stream_printer *)out)->stream;
    size_t length = (size_t)(out->next - out->batch);
    out->next = out->batch;
    if (__keel_stream_write(stream ? stream : stdout, out->batch, length) != length) {
        out->count = EOF;
    }
}

int __keel_stream_read(FILE *stream)
{
    stream = opened(stream);
    return __sgetc_r(_REENT, stream);
}

int __keel_stdin_read(void)
{
    return __keel_stream_read(stdin);
}

/* The byte is still in whichever buffer it came from. */
void __keel_stream_unread(FILE *stream, int byte)
{
    if (byte != EOF) {
        stream = opened(stream);
        stream->_p--;
        stream->_r++;
    }
}

int __keel_stream_buffer(FILE *stream, char *buffer, int mode, size_t size)
{
    stream = opened(stream);
    /* The console holds nothing back, so that a crash loses no output. */
    if (stream->_write == write_console) {
        return 0;
    }
    if (size > INT_MAX || fflush(stream) || stream->_r > 0) {
        return EOF;
    }
    if (stream->_flags & __SMBF) {
        free(stream->_bf._base);
    }
    int flags = stream->_flags & ~(__SMBF | __SLBF | __SNBF);
    stream->_flags = (short)(flags | (mode == _IONBF ? __SNBF : mode == _IOLBF ? __SLBF : 0));
    /* Given none, newlib makes a buffer that suits the flags when it next needs one. */
    stream->_p = buffer && size && mode != _IONBF ? (unsigned char *)buffer : NULL;
    stream->_bf = (struct __sbuf){stream->_p, stream->_p ? (int)size : 0};
    stream->_w = stream->_lbfsize = 0;
    return 0;
}
