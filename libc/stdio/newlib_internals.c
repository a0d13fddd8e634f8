/* Private functions of newlib's that keel replaces. Its asprintf, dprintf and _r functions go
 * through these. newlib-nano prints nothing for %f and misreads %lld, so every name that could
 * bring its formatter or its scanner into the link is here. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "printer.h"
#include "scanner.h"
#include "stream.h"

REPLACEABLE int _vfprintf_r(struct _reent *context, FILE *stream, const char *format,
                            va_list arguments)
{
    (void)context;
    return __keel_stream_print(stream, format, arguments);
}
INTEGER_FORM(_vfiprintf_r, _vfprintf_r);

REPLACEABLE int __sfputs_r(struct _reent *context, FILE *stream, const char *bytes, size_t length)
{
    (void)context;
    return __keel_stream_write(stream, bytes, length) == length ? 0 : EOF;
}

/* A string is a FILE with _w bytes of room at _p. It may grow if its buffer is from malloc (__SMBF)
 * or can be left for one that is (__SOPT). */
static bool may_grow(const FILE *string)
{
    return string->_flags & (__SMBF | __SOPT);
}

/* Makes room for `length` bytes and a NUL. On failure the buffer is gone, as the callers expect. */
static bool make_room(FILE *string, size_t length)
{
    if (length < (size_t)string->_w) {
        return true;
    }
    unsigned char *old = string->_bf._base, *owned = string->_flags & __SMBF ? old : NULL;
    size_t used = (size_t)(string->_p - old), size = used + length + 1;
    unsigned char *buffer = realloc(owned, size);
    if (!buffer) {
        free(owned);
        errno = ENOMEM;
        return false;
    }
    if (old && !owned) {
        memcpy(buffer, old, used);
    }
    string->_flags = (short)((string->_flags & ~__SOPT) | __SMBF);
    string->_bf = (struct __sbuf){buffer, (int)size};
    string->_p = buffer + used;
    string->_w = (int)length + 1;
    return true;
}

static void use_room(FILE *string, size_t length)
{
    string->_p += length;
    string->_w -= (int)length;
}

REPLACEABLE int _svfprintf_r(struct _reent *context, FILE *string, const char *format,
                             va_list arguments)
{
    (void)context;
    struct printer out = {0};
    if (may_grow(string)) {
        __keel_format(&out, format, arguments);
        if (out.count < 0 || !make_room(string, (size_t)out.count)) {
            return EOF;
        }
    }
    out.next = (char *)string->_p;
    out.end = (char *)((uintptr_t)out.next + (size_t)string->_w);
    __keel_format(&out, format, arguments);
    use_room(string, (size_t)(out.next - (char *)string->_p));
    return out.count;
}
INTEGER_FORM(_svfiprintf_r, _svfprintf_r);

REPLACEABLE int __ssputs_r(struct _reent *context, FILE *string, const char *bytes, size_t length)
{
    (void)context;
    if (may_grow(string) && !make_room(string, length)) {
        return EOF;
    }
    length = length < (size_t)string->_w ? length : (size_t)string->_w;
    memcpy(string->_p, bytes, length);
    use_room(string, length);
    return 0;
}

/* A string to be scanned is a FILE that starts at _p. */
REPLACEABLE int __ssvfscanf_r(struct _reent *context, FILE *string, const char *format,
                              va_list arguments)
{
    (void)context;
    struct reader in = string_reader((const char *)string->_p);
    return __keel_scan(&in, format, arguments);
}
INTEGER_FORM(__ssvfiscanf_r, __ssvfscanf_r);

REPLACEABLE int _vfscanf_r(struct _reent *context, FILE *stream, const char *format,
                           va_list arguments)
{
    (void)context;
    return vfscanf(stream, format, arguments);
}
INTEGER_FORM(_vfiscanf_r, _vfscanf_r);
REPLACEABLE __typeof__(_vfscanf_r) __svfscanf_r ALIAS(_vfscanf_r);

/* Projects that were set up for newlib-nano link with -u _printf_float and -u _scanf_float, which
 * would keep converters that nothing calls. */
REPLACEABLE void _printf_float(void)
{
    PANIC(KEEL_PANIC_MISUSE, "newlib's printf or scanf was linked", 0, CALLER);
}
REPLACEABLE void _scanf_float(void) ALIAS(_printf_float);
