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

/* For %c, %s and %[. `target` is NULL if nothing is to be stored. */
static bool scan_text(struct reader *in, const struct conversion *conversion, const char *set,
                      const char *rest, char *target)
{
    unsigned kind = conversion->kind,
             size = conversion->length == LONG_LENGTH ? sizeof(wchar_t) : 1;
    for (int c = __keel_peek(in);; c = __keel_advance(in)) {
        bool ends = c == NO_BYTE || (kind == STRING && ASCII_IS_SPACE(c)) ||
                    (kind == SET && !is_member(c, (const void *)set, (const void *)(rest - 1)));
        if (ends) {
            if (kind == CHARACTER) {
                return in->at == in->limit;
            }
            if (!in->accepted) {
                return false;
            }
            c = '\0';
        }
        in->accepted = 1;
        if (target) {
            store_bytes(target, (unsigned)c, size);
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
        store_bytes(target, value, size);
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

static int scan(struct reader *in, const char *format, va_list *arguments, va_list all)
{
    uintptr_t start = in->at;
    int stored = 0, c;
    for (;;) {
        in->limit = 0;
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
                store_bytes(target, in->at - start, size_of(&conversion));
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
        if (conversion.width || kind == CHARACTER) {
            in->limit = in->at + (unsigned)conversion.width + !conversion.width;
        }
        in->accepted = 0;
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
