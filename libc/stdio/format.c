/* Follows a printf format. The fast path here stores straight into the room: literal text, and %d,
 * %i, %u, %x, %X, %c and %s with no more than a '0' or a '-', a width and, for a number, an 'l' or
 * a 'z'. */
#include "libc/string/words.h"
#include "libc/threads/stack_check.h"
#include "printer.h"

enum { LONGEST_NUMBER = sizeof "-2147483648" - 1, WIDTH_BITS = 16 };

/* Text that goes on for about this long is copied by words from there. */
enum { SHORT_TEXT = 12 };

INLINE char *write_hex(char *end, uint32_t number, unsigned letter)
{
    do {
        *--end = (char)digit_character(number % 16, letter);
    } while (number /= 16);
    return end;
}

/* Counts what has been stored from out->next up to `next`. Then outputs text up to `stop` or a NUL,
 * or until there is room for the fast path again. Returns where it got to. */
static const char *put_text(struct printer *out, char *next, const char *text, unsigned stop)
{
    unsigned length = (unsigned)(next - out->next);
    out->next = next;
    for (unsigned c; (c = (unsigned char)*text) != stop && c;) {
        __keel_repeat(out, c, 1);
        text++;
        length++;
        if (!KEEL_SMALL && room_between(out->next, out->end) >= SHORT_TEXT) {
            break;
        }
    }
    __keel_count(out, length);
    return text;
}

/* Outputs text of any length up to `stop` or a NUL, and returns where that is. */
INLINE const char *store_text(struct printer *out, char **next, const char *text, unsigned stop)
{
    for (unsigned c; (c = (unsigned char)*text) != stop && c;) {
        if (room_between(*next, out->end) < SHORT_TEXT) {
            text = put_text(out, *next, text, stop);
            *next = out->next;
            continue;
        }
        uintptr_t pause = ((uintptr_t)text + SHORT_TEXT) / WORD * WORD;
        for (;;) {
            *(*next)++ = (char)c;
            c = (unsigned char)*++text;
            if (UNLIKELY((uintptr_t)text == pause)) {
                break;
            }
            /* One comparison passes every letter and digit. */
            if (UNLIKELY(c <= stop) && (c == stop || !c)) {
                return text;
            }
        }
        const char *rest = __keel_copy_text(text, *next, room_between(*next, out->end), stop);
        *next += rest - text;
        text = rest;
    }
    return text;
}

/* Stores `length` bytes of text, of which there is at least one, with its padding. */
INLINE void store_field(char *next, size_t padding, const char *flag, const char *text,
                        size_t length)
{
    if (padding) {
        char *space = next, pad = *flag;
        if (pad == '-') {
            space += length;
        } else {
            next += padding;
        }
        pad = pad == '0' ? pad : ' ';
        do {
            *space++ = pad;
        } while (--padding);
    }
    do {
        *next++ = *text++;
    } while (--length);
}

/* The next argument, if it is a word. A va_end would do nothing but keep GCC from inlining this. */
INLINE uintptr_t peek_argument(struct printer *out)
{
    va_list later;
    va_copy(later, out->rest);
    return va_arg(later, uintptr_t); // NOLINT(clang-analyzer-valist.Unterminated)
}

/* Formats for as long as the conversions are plain ones that fit, and returns the rest. */
INLINE const char *format_plainly(struct printer *out, const char *format)
{
    char *next = out->next;
    const char *text = format;
    for (unsigned stop = '%';;) {
        text = store_text(out, &next, text, stop);
        if (!stop) {
            /* That was the argument of a %s. */
            text = format;
            stop = '%';
            continue;
        }
        format = text;
        if (!*text++) {
            break;
        }

        unsigned c;
        size_t width = 0;
        while ((c = (unsigned char)*text++) <= '9') {
            if (c >= '0' && !(width >> WIDTH_BITS)) {
                width = width * 10 + c - '0';
            } else if (c != '-' || text != format + 2) {
                goto done;
            }
        }
        /* Nothing is used up until the field fits, since the general path starts it afresh. */
        uintptr_t argument = peek_argument(out);
        char scratch[LONGEST_NUMBER], *start;
        size_t length = 0;
        if (c == 's') {
            if (!(start = (char *)argument)) {
                break;
            }
            while (length != width && start[length]) {
                length++;
            }
            if (length == width) {
                (void)va_arg(out->rest, char *);
                format = text;
                text = start;
                stop = '\0';
                continue;
            }
            if (!length) {
                break;
            }
        } else {
            uint32_t number = (uint32_t)argument;
            char *end = scratch + sizeof scratch;
            start = end - 1;
            *start = (char)number;
            if (c != 'c') {
                if (c == 'l' || c == 'z') {
                    c = (unsigned char)*text++;
                }
                if (c == 'u' || ((c == 'd' || c == 'i') && !(number >> 31))) {
                    start = __keel_write_decimal(end, number);
                } else if ((c | LOWER_CASE) == 'x') {
                    start = write_hex(end, number, c);
                } else if ((c == 'd' || c == 'i') && format[1] != '0') {
                    start = __keel_write_decimal(end, -number);
                    *--start = '-';
                } else {
                    break;
                }
            }
            length = (size_t)(end - start);
        }
        width = width > length ? width : length;
        if (width > room_between(next, out->end)) {
            break;
        }
        (void)va_arg(out->rest, char *);
        store_field(next, width - length, format + 1, start, length);
        next += width;
    }
done:
    __keel_count(out, (unsigned)(next - out->next));
    out->next = next;
    return format;
}

void __keel_format(struct printer *out, const char *format, va_list arguments)
{
    out->count = 0;
    out->format = format;
    va_copy(out->all, arguments);
    va_copy(out->rest, arguments);
    check_task_stack();
    while (*(format = KEEL_SMALL ? put_text(out, out->next, format, '%')
                                 : format_plainly(out, format))) {
        const char *rest = out->count < 0 ? NULL : __keel_convert(out, format + 1);
        if (!rest) {
            /* No argument can now be trusted, so the rest goes out as it stands. */
            out->count = -1;
            while (*(format = put_text(out, out->next, format, '\0')) && !KEEL_SMALL) {
            }
            break;
        }
        format = rest;
    }
    va_end(out->rest);
    va_end(out->all);
}
