/* The printf family, which the link puts in front of the real functions. */
#include <stdarg.h>
#include <stdio.h>

#include "qemu/device/sanitizer/shadow.h"

__typeof__(vsnprintf) __real_vsnprintf;
__typeof__(vfprintf) __real_vfprintf;
__typeof__(vprintf) __real_vprintf;

static bool is_in(char c, const char *set)
{
    while (*set && *set != c) {
        set++;
    }
    return *set;
}

/* Reads a width or a precision. A negative one counts as none. */
static size_t amount(const char **at, va_list *arguments)
{
    size_t value = 0;
    if (**at == '*') {
        ++*at;
        int given = va_arg(*arguments, int);
        return given < 0 ? SIZE_MAX : (size_t)given;
    }
    for (; **at >= '0' && **at <= '9'; ++*at) {
        value = value * 10 + (size_t)(**at - '0');
    }
    return value;
}

/* Follows one conversion, from after its '%'. Returns NULL at one that this cannot follow, such as
 * one that numbers its argument. */
static const char *check_conversion(const char *at, va_list *arguments, const void *caller)
{
    while (is_in(*at, "-+ #0'")) {
        at++;
    }
    amount(&at, arguments);
    size_t precision = *at == '.' ? (at++, amount(&at, arguments)) : SIZE_MAX;
    size_t size = sizeof(int);
    for (; is_in(*at, "hljztLq"); at++) {
        size = *at == 'h'                           ? size / 2
               : is_in(*at, "jLq") || at[-1] == 'l' ? sizeof(long long)
                                                    : size;
    }
    if (*at == 's') {
        const char *string = va_arg(*arguments, const char *);
        __keel_check_string(string ? string : "", precision, caller);
    } else if (*at == 'n') {
        __keel_check_access((uintptr_t)va_arg(*arguments, void *), size, caller, true);
        // NOLINTNEXTLINE(bugprone-branch-clone): the two take different types
    } else if (is_in(*at, "aAeEfFgG") || (size > sizeof(int) && is_in(*at, "bBdiouxX"))) {
        (void)va_arg(*arguments, long long); /* a double is passed in the same way */
    } else if (is_in(*at, "bBcdiopuxX")) {
        (void)va_arg(*arguments, int);
    } else if (*at != '%') {
        return NULL;
    }
    return at + 1;
}

static void check_format(const char *format, va_list given, const void *caller)
{
    va_list arguments;
    va_copy(arguments, given);
    __keel_check_string(format, SIZE_MAX, caller);
    for (const char *at = format; at && *at;) {
        at = *at == '%' ? check_conversion(at + 1, &arguments, caller) : at + 1;
    }
    va_end(arguments);
}

/* The output is measured first, since writing it could destroy what the report needs. */
static int to_string(char *to, size_t room, const char *format, va_list given, const void *caller)
{
    va_list arguments;
    va_copy(arguments, given);
    check_format(format, given, caller);
    size_t size = (size_t)__real_vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    __keel_check_access((uintptr_t)to, size < room ? size : room, caller, true);
    return __real_vsnprintf(to, room, format, given);
}

static int to_stream(FILE *stream, const char *format, va_list given, const void *caller)
{
    check_format(format, given, caller);
    return __real_vfprintf(stream, format, given);
}

static int to_console(const char *format, va_list given, const void *caller)
{
    check_format(format, given, caller);
    return __real_vprintf(format, given);
}

/* Defines both `name` and its v form. */
#define WRAP_BOTH(name, call, ...)                                                                 \
    int __wrap_v##name(__VA_ARGS__, va_list given)                                                 \
    {                                                                                              \
        return call;                                                                               \
    }                                                                                              \
    int __wrap_##name(__VA_ARGS__, ...)                                                            \
    {                                                                                              \
        va_list given;                                                                             \
        va_start(given, format);                                                                   \
        int result = call;                                                                         \
        va_end(given);                                                                             \
        return result;                                                                             \
    }

WRAP_BOTH(printf, to_console(format, given, CALLER), const char *format)
WRAP_BOTH(fprintf, to_stream(stream, format, given, CALLER), FILE *stream, const char *format)
WRAP_BOTH(snprintf, to_string(to, room, format, given, CALLER), char *to, size_t room,
          const char *format)
WRAP_BOTH(sprintf, to_string(to, INT32_MAX, format, given, CALLER), char *to, const char *format)

/* newlib's names for the same functions. */
#define WRAP_INTEGER_FORMS(name, function)                                                         \
    __typeof__(__wrap_##function) __wrap_##name ALIAS(__wrap_##function);                          \
    __typeof__(__wrap_v##function) __wrap_v##name ALIAS(__wrap_v##function);
WRAP_INTEGER_FORMS(iprintf, printf)
WRAP_INTEGER_FORMS(fiprintf, fprintf)
WRAP_INTEGER_FORMS(sniprintf, snprintf)
WRAP_INTEGER_FORMS(siprintf, sprintf)

/* The compiler turns simple formats into these. */

__typeof__(puts) __real_puts;
__typeof__(fputs) __real_fputs;
__typeof__(fwrite) __real_fwrite;

int __wrap_puts(const char *string)
{
    __keel_check_string(string, SIZE_MAX, CALLER);
    return __real_puts(string);
}

int __wrap_fputs(const char *string, FILE *stream)
{
    __keel_check_string(string, SIZE_MAX, CALLER);
    return __real_fputs(string, stream);
}

size_t __wrap_fwrite(const void *items, size_t size, size_t count, FILE *stream)
{
    __keel_check_access((uintptr_t)items, size * count, CALLER, false);
    return __real_fwrite(items, size, count, stream);
}
