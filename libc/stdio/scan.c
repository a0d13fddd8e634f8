/* Matches input against a scanf format. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>

#include "conversion.h"
#include "libc/threads/stack_check.h"
#include "scanner.h"

/* A conversion, and what it needs from the format and the arguments. */
struct field {
    struct conversion conversion;
    const char *set; /* what follows the letter */
    char *target;    /* NULL if nothing is to be stored */
};

/* A '-' between two members in order spans those between. */
__attribute__((noinline)) static bool is_member(int c, const unsigned char *set)
{
    bool inside = true;
    if (*set == '^') {
        inside = false;
        set++;
    }
    int before = UCHAR_MAX + 1;
    do {
        int low = *set, high = low;
        if (low == '-' && set[1] != ']' && before <= set[1]) {
            low = before;
            high = set[1];
        }
        if (low <= c && c <= high) {
            return inside;
        }
        before = *set++;
    } while (*set != ']');
    return !inside;
}

/* Returns what follows a set's closing bracket, or NULL. One that comes first is a member. */
static const char *end_of_set(const char *set)
{
    set += *set == '^';
    do {
        if (!*set++) {
            return NULL;
        }
    } while (*set != ']');
    return set + 1;
}

/* For %c, %s and %[, from the byte `c` on. */
static bool scan_text(struct reader *in, int c, const struct field *field)
{
    const struct conversion *conversion = &field->conversion;
    unsigned kind = conversion->kind;
    unsigned size = conversion->length == LONG_LENGTH ? sizeof(wchar_t) : 1;
    char *target = field->target;
    in->accepted = 0;
    while (c != NO_BYTE &&
           (kind == STRING ? !ASCII_IS_SPACE(c)
                           : kind == CHARACTER || is_member(c, (const void *)field->set))) {
        if (target) {
            __keel_store(target, size, (unsigned)c);
            target += size;
        }
        c = __keel_accept(in);
    }
    if (kind == CHARACTER) {
        return in->at == in->limit;
    }
    if (target && in->accepted) {
        __keel_store(target, size, 0);
    }
    return in->accepted;
}

REPLACEABLE uint64_t __keel_scan_real(struct reader *in, unsigned form)
{
    return __keel_read_real(in, form);
}

_Static_assert(NUMBER_WIDE == sizeof(uint64_t), "a size says whether a number is wide");

static bool scan_number(struct reader *in, const struct conversion *conversion, char *target)
{
    unsigned size = size_of(conversion);
    uint64_t value;
    if (conversion->kind == REAL) {
        size = conversion->length > NO_LENGTH ? sizeof(double) : sizeof(float);
        value = __keel_scan_real(in, size & NUMBER_WIDE);
    } else {
        unsigned form = (size & NUMBER_WIDE) | NUMBER_BINARY_PREFIX;
        if (is_signed(conversion)) {
            form += NUMBER_SIGNED;
        }
        value = __keel_read_integer(in, conversion->letter == 'i' ? 0 : base_of(conversion), form);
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

/* Matches a field that starts with the byte `c`. Not inlined, since GCC would run out of the
 * registers that short instructions can use. */
__attribute__((noinline)) static bool scan_field(struct reader *in, int c,
                                                 const struct field *field)
{
    const struct conversion *conversion = &field->conversion;
    unsigned width = (unsigned)conversion->width;
    if (width || (width = conversion->kind == CHARACTER)) {
        in->limit = in->at + width;
    }
    return conversion->kind < POINTER ? scan_text(in, c, field)
                                      : scan_number(in, conversion, field->target);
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
        const char *letter = format + 1;
        unsigned size = sizeof(float);
        if (*letter == 'l') {
            letter++;
            size = sizeof(double);
        }
        c = (unsigned char)*letter;
        if (c == 'f') {
            in->at = (uintptr_t)text;
            uint64_t bits = __keel_scan_real(in, size & NUMBER_WIDE);
            if (in->accepted != in->at) {
                break;
            }
            __keel_store(va_arg(*arguments, void *), size, bits);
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
        format = letter;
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

        struct field field;
        field.set = format = __keel_parse_conversion(&field.conversion, format);
        unsigned kind = field.conversion.kind;
        if (kind == INVALID || field.conversion.precision >= 0 ||
            (kind == SET && !(format = end_of_set(format)))) {
            errno = EINVAL;
            return EOF;
        }
        field.target = NULL;
        if (kind != PERCENT && !field.conversion.sources[WIDTH]) {
            field.target = take_target(arguments, all, field.conversion.sources[VALUE]);
        }
        if (kind == COUNT) {
            if (field.target) {
                __keel_store(field.target, size_of(&field.conversion), in->at - start);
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
        if (!scan_field(in, c, &field)) {
            break;
        }
        stored += field.target != NULL;
    }
    return c == NO_BYTE && !stored ? EOF : stored;
}

int __keel_scan(struct reader *in, const char *format, va_list all)
{
    va_list arguments;
    va_copy(arguments, all);
    check_task_stack();
    int result = scan(in, format, &arguments, all);
    va_end(arguments);
    return result;
}
