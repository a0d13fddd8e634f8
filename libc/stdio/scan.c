/* Matches input against a scanf format. */
#include <errno.h>
#include <stdio.h>

#include "conversion.h"
#include "scanner.h"

/* A set runs from `set` up to `end`. A '-' between two members in order spans those between. */
static bool is_member(int c, const unsigned char *set, const unsigned char *end)
{
    bool negated = *set == '^';
    for (const unsigned char *first = set += negated; set != end; set++) {
        bool range = *set == '-' && set != first && set + 1 != end && set[-1] <= set[1];
        if (range ? set[-1] <= c && c <= set[1] : c == *set) {
            return !negated;
        }
    }
    return negated;
}

/* Returns a set's closing bracket, or NULL. One that comes first is a member. */
static const char *end_of_set(const char *set)
{
    set += *set == '^';
    do {
        if (!*set++) {
            return NULL;
        }
    } while (*set != ']');
    return set;
}

/* For %c, %s and %[, whose set lies between `set` and the `rest` of the format. `target` is NULL if
 * nothing is to be stored. */
static bool scan_text(struct reader *in, const struct conversion *conversion, const char *set,
                      const char *rest, char *target)
{
    unsigned kind = conversion->kind;
    unsigned size = conversion->length == LONG_LENGTH ? sizeof(wchar_t) : 1;
    uintptr_t start = in->at;
    for (int c = __keel_peek(in);; c = __keel_advance(in)) {
        bool ends = c == NO_BYTE || (kind == STRING && ASCII_IS_SPACE(c)) ||
                    (kind == SET && !is_member(c, (const void *)set, (const void *)(rest - 1)));
        if (ends) {
            if (kind == CHARACTER) {
                return in->at == in->limit;
            }
            if (in->at == start) {
                return false;
            }
            c = '\0';
        }
        if (target) {
            __keel_store(target, size, (unsigned)c);
            target += size;
        }
        if (ends) {
            return true;
        }
    }
}

REPLACEABLE uint64_t __keel_scan_real(struct reader *in, unsigned form)
{
    return __keel_read_real(in, form);
}

static bool scan_number(struct reader *in, const struct conversion *conversion, char *target)
{
    unsigned size = size_of(conversion), base = base_of(conversion);
    uint64_t value;
    if (conversion->kind == REAL) {
        size = conversion->length > NO_LENGTH ? sizeof(double) : sizeof(float);
        value = __keel_scan_real(in, size == sizeof(double) ? NUMBER_WIDE : 0);
    } else {
        unsigned form = (size == sizeof value ? NUMBER_WIDE : 0) |
                        (is_signed(conversion) ? NUMBER_SIGNED : 0) |
                        (base == 2 ? NUMBER_BINARY_PREFIX : 0);
        value = __keel_read_integer(in, conversion->letter == 'i' ? 0 : base, form);
    }
    /* A stream cannot give back the rest of what only began like a number, such as "1e+". */
    if (in->accepted != in->at) {
        return false;
    }
    if (target) {
        __keel_store(target, size, value);
    }
    return true;
}

/* Every argument is a pointer, so a position is a count of them. */
static char *take_target(va_list *arguments, va_list all, int source)
{
    if (source != NEXT_ARGUMENT) {
        va_end(*arguments);
        va_copy(*arguments, all);
    }
    char *target;
    do {
        target = va_arg(*arguments, char *);
    } while (--source > 0);
    return target;
}

/* The fast path, for a string: literal text, single spaces, %f, and %d, %u and %x of short numbers,
 * with no more than an 'l'. Returns the rest of the format. */
INLINE const char *scan_plainly(struct reader *in, const char *format, va_list *arguments,
                                int *stored)
{
    const char *text = (const char *)in->at;
    for (;; format++) {
        unsigned c = (unsigned char)*format;
        if (c != '%') {
            if (c != (unsigned char)*text || (c <= ' ' && (c != ' ' || text[1] <= ' '))) {
                break;
            }
            text++;
            continue;
        }
        bool is_long = format[1] == 'l';
        c = (unsigned char)format[1 + is_long];
        if (c == 'f') {
            in->at = (uintptr_t)text;
            uint64_t bits = __keel_scan_real(in, is_long ? NUMBER_WIDE : 0);
            if (in->accepted != in->at) {
                break;
            }
            __keel_store(va_arg(*arguments, void *), is_long ? sizeof(double) : sizeof(float),
                         bits);
            text = (const char *)in->at;
        } else {
            int32_t value;
            const char *end = c == 'd' || c == 'u' || c == 'x'
                                  ? __keel_read_short_integer(text, c == 'x' ? 16 : 10, &value)
                                  : NULL;
            if (!end || end == text) {
                break;
            }
            *va_arg(*arguments, int *) = value;
            text = end;
        }
        ++*stored;
        format += 1 + is_long;
    }
    in->at = (uintptr_t)text;
    return format;
}

static int scan(struct reader *in, const char *format, va_list *arguments, va_list all)
{
    uintptr_t start = in->at;
    int stored = 0, c;
    for (;;) {
        in->limit = 0;
        if (!KEEL_SMALL && !in->fetch) {
            format = scan_plainly(in, format, arguments, &stored);
        }
        int wanted = (unsigned char)*format++;
        if (!wanted) {
            return stored;
        }
        if (ASCII_IS_SPACE(wanted)) {
            __keel_skip_space(in);
            continue;
        }
        if (wanted != '%') {
            if ((c = __keel_peek(in)) != wanted) {
                break;
            }
            in->at++;
            continue;
        }

        struct conversion conversion;
        const char *set = format = __keel_parse_conversion(&conversion, format);
        unsigned kind = conversion.kind;
        if (kind == INVALID || conversion.precision >= 0 ||
            (kind == SET && !(format = end_of_set(set)))) {
            errno = EINVAL;
            return EOF;
        }
        format += kind == SET;
        char *target = NULL;
        if (kind != PERCENT && !conversion.sources[WIDTH]) {
            target = take_target(arguments, all, conversion.sources[VALUE]);
        }
        if (kind == COUNT) {
            if (target) {
                __keel_store(target, size_of(&conversion), in->at - start);
            }
            continue;
        }
        c = kind == SET || kind == CHARACTER ? __keel_peek(in) : __keel_skip_space(in);
        if (kind == PERCENT && c == '%') {
            in->at++;
            continue;
        }
        if (kind == PERCENT || c == NO_BYTE) {
            break;
        }
        if (conversion.width) {
            in->limit = in->at + (unsigned)conversion.width;
        } else if (kind == CHARACTER) {
            in->limit = in->at + 1;
        }
        if (!(kind < POINTER ? scan_text(in, &conversion, set, format, target)
                             : scan_number(in, &conversion, target))) {
            break;
        }
        stored += target != NULL;
    }
    return c == NO_BYTE && !stored ? EOF : stored;
}

int __keel_scan(struct reader *in, const char *format, va_list all)
{
    va_list arguments;
    va_copy(arguments, all);
    int result = scan(in, format, &arguments, all);
    va_end(arguments);
    return result;
}
