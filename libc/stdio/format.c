/* Follows a printf format. The fast path here stores straight into the room: literal text, a bare
 * %s, and %d, %u, %x, %X and %c with no more than a '0', a width and, for a number, an 'l'. */
#include "libc/string/words.h"
#include "printer.h"

enum { LONGEST_NUMBER = sizeof "-2147483648" - 1, WIDTH_BITS = 16 };

/* Text that goes on for longer than this is copied by words. */
enum { SHORT_TEXT = 12 };

char *__keel_write_decimal(char *end, uint32_t number)
{
    do {
        uint32_t quotient = divide_by_10(number);
        *--end = (char)(number - quotient * 10 + '0');
        number = quotient;
    } while (number);
    return end;
}

INLINE char *write_hex(char *end, uint32_t number, unsigned letter)
{
    do {
        *--end = (char)digit_character(number % 16, letter);
    } while (number /= 16);
    return end;
}

/* Copies aligned words for as long as they fit and hold neither `stop` nor a NUL. Returns where it
 * got to in the text. It may read the bytes that share a word with the NUL. */
__attribute__((noinline, no_sanitize_address)) static const char *
copy_words(const char *text, char *next, size_t room, unsigned stop)
{
    const char *end = (const char *)((uintptr_t)text + room / WORD * WORD);
    word ones = (word)opaque(in_every_byte(1));
    word stops = ones * stop, tops = ones << 7;
    if (text != end) {
        do {
            word bytes = word_at(text);
            /* A byte above 0x80 also ends it, which does no harm. */
            if ((bytes - ones) & tops || ((bytes ^ stops) - ones) & tops) {
                break;
            }
            next[0] = (char)bytes;
            next[1] = (char)(bytes >>= 8);
            next[2] = (char)(bytes >>= 8);
            next[3] = (char)(bytes >> 8);
            next += WORD;
        } while ((text += WORD) != end);
    }
    return text;
}

/* Counts what has been stored from out->next up to `next`. Then outputs text of any length up to
 * `stop` or a NUL, and returns where that is. */
static const char *put_text(struct printer *out, char *next, const char *text, unsigned stop)
{
    unsigned length = (unsigned)(next - out->next);
    out->next = next;
    for (unsigned c; (c = (unsigned char)*text) != stop && c; text++, length++) {
        __keel_repeat(out, c, 1);
    }
    __keel_count(out, length);
    return text;
}

/* put_text, which is quicker here while there is room. */
INLINE const char *store_text(struct printer *out, char **next, const char *text, unsigned stop)
{
    for (unsigned c; (c = (unsigned char)*text) != stop && c;) {
        if (room_between(*next, out->end) < SHORT_TEXT) {
            text = put_text(out, *next, text, stop);
            *next = out->next;
            break;
        }
        uintptr_t pause = ((uintptr_t)text + SHORT_TEXT) / WORD * WORD;
        do {
            *(*next)++ = (char)c;
            c = (unsigned char)*++text;
            if (c == stop || !c) {
                return text;
            }
        } while ((uintptr_t)text != pause);
        const char *rest = copy_words(text, *next, room_between(*next, out->end), stop);
        *next += rest - text;
        text = rest;
    }
    return text;
}

/* Stores the text from `start` up to `end`, of which there is some, after any padding. */
INLINE char *store_field(char *next, size_t padding, char pad, const char *start, const char *end)
{
    if (padding) {
        do {
            *next++ = pad;
        } while (--padding);
    }
    do {
        *next++ = *start++;
    } while (start != end);
    return next;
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
            if (c < '0' || width >> WIDTH_BITS) {
                goto done;
            }
            width = width * 10 + c - '0';
        }
        /* Nothing is used up until the field fits, since the general path starts it afresh. */
        uintptr_t argument = peek_argument(out);
        if (c == 's' && !width && argument) {
            (void)va_arg(out->rest, char *);
            format = text;
            text = (const char *)argument;
            stop = '\0';
            continue;
        }
        char scratch[LONGEST_NUMBER], *end = (char *)opaque((uintptr_t)scratch + sizeof scratch);
        char *start = end - 1;
        uint32_t number = (uint32_t)argument;
        *start = (char)number;
        if (c != 'c') {
            if (c == 'l') {
                c = (unsigned char)*text++;
            }
            if (c == 'd' && number >> 31) {
                if (format[1] == '0') {
                    break;
                }
                start = __keel_write_decimal(end, -number);
                *--start = '-';
            } else if (c == 'd' || c == 'u') {
                start = __keel_write_decimal(end, number);
            } else if ((c | LOWER_CASE) == 'x') {
                start = write_hex(end, number, c);
            } else {
                break;
            }
        }
        size_t length = (size_t)(end - start);
        width = width > length ? width : length;
        if (width > room_between(next, out->end)) {
            break;
        }
        (void)va_arg(out->rest, char *);
        next = store_field(next, width - length, format[1] == '0' ? '0' : ' ', start, end);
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
    while (*(format = KEEL_SMALL ? put_text(out, out->next, format, '%')
                                 : format_plainly(out, format))) {
        const char *rest = out->count < 0 ? NULL : __keel_convert(out, format + 1);
        if (!rest) {
            /* No argument can now be trusted, so the rest goes out as it stands. */
            out->count = -1;
            put_text(out, out->next, format, '\0');
            break;
        }
        format = rest;
    }
    va_end(out->rest);
    va_end(out->all);
}
