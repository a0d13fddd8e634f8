/* Follows a printf format. The fast path here stores straight into the room: literal text, and %d,
 * %u, %x, %X, %c and %s with no more than a '0' or a '-', a width and, for a number, an 'l'. */
#include "libc/string/words.h"
#include "printer.h"

enum { LONGEST_NUMBER = sizeof "-2147483648" - 1, WIDEST = 1 << 16 };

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
    word ones = in_every_byte(1);
    /* Hides the value, which Thumb code would otherwise load again for each word. */
    __asm__("" : "+r"(ones));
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
    uintptr_t start = (uintptr_t)text - (uintptr_t)(next - out->next);
    out->next = next;
    for (;; text++) {
        if (!KEEL_SMALL && !misalignment(text)) {
            const char *rest = copy_words(text, out->next, room_between(out->next, out->end), stop);
            out->next += rest - text;
            text = rest;
        }
        unsigned c = (unsigned char)*text;
        if (c == stop || !c) {
            break;
        }
        __keel_repeat(out, c, 1);
    }
    __keel_count(out, (unsigned)((uintptr_t)text - start));
    return text;
}

/* put_text, which is quicker here for a short text. */
INLINE const char *store_text(struct printer *out, char **next, const char *text, unsigned stop)
{
    unsigned c = (unsigned char)*text;
    if (c == stop || !c) {
        return text;
    }
    if (LIKELY(room_between(*next, out->end) > SHORT_TEXT)) {
        const char *pause = *next + SHORT_TEXT;
        do {
            *(*next)++ = (char)c;
            c = (unsigned char)*++text;
            if (c == stop || !c) {
                return text;
            }
        } while (*next != pause);
    }
    text = put_text(out, *next, text, stop);
    *next = out->next;
    return text;
}

/* Stores `length` bytes of text, of which there is at least one, in a field of `width`. */
INLINE void store_field(char *next, size_t width, unsigned flag, const char *text, size_t length)
{
    if (width != length) {
        size_t padding = width - length;
        char *space = next;
        if (flag == '-') {
            space += length;
        } else {
            if (flag == '0' && *text == '-') {
                *next++ = *text++;
                space++;
                length--;
            }
            next += padding;
        }
        do {
            space[--padding] = flag == '0' ? '0' : ' ';
        } while (padding);
    }
    const char *end = text + length;
    do {
        *next++ = *text++;
    } while (text != end);
}

/* The next argument, which is a word. A va_end would do nothing but keep GCC from inlining this. */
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
    for (const char *text = format;;) {
        text = format = store_text(out, &next, text, '%');
        if (!*text++) {
            break;
        }

        unsigned flag = (unsigned char)*text++, c = flag;
        size_t width = 0;
        if (c <= '9') {
            if (c == '-') {
                c = (unsigned char)*text++;
            }
            for (; c - '0' < 10 && width < WIDEST; c = (unsigned char)*text++) {
                width = width * 10 + c - '0';
            }
            if (c <= '9') {
                break;
            }
        }
        /* Nothing is used up until the field fits, since the general path starts it afresh. */
        char scratch[LONGEST_NUMBER], *start, *end = scratch + sizeof scratch;
        if (c == 's') {
            start = end = (char *)peek_argument(out);
            if (!start || !*start) {
                break;
            }
            while (end != start + width && *end) {
                end++;
            }
            if (*end) {
                (void)va_arg(out->rest, char *);
                store_text(out, &next, start, '\0');
                continue;
            }
        } else if (c == 'c') {
            start = end - 1;
            *start = (char)peek_argument(out);
        } else {
            if (c == 'l') {
                c = (unsigned char)*text++;
            }
            if (c == 'd' || c == 'u') {
                uint32_t number = (uint32_t)peek_argument(out),
                         negative = c == 'd' ? number >> 31 : 0;
                start = __keel_write_decimal(end, negative ? -number : number);
                start[-1] = '-';
                start -= negative;
            } else if ((c | LOWER_CASE) == 'x') {
                start = write_hex(end, (uint32_t)peek_argument(out), c);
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
        store_field(next, width, flag, start, length);
        next += width;
    }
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
