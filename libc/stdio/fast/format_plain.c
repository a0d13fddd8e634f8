/* The fast path of ../format.c: literal text, and %d, %i, %u, %x, %X, %c and %s with no more than a
 * '0' or a '-', a width and, for a number, an 'l' or a 'z'. It stores straight into the room. */
#include "libc/stdio/printer.h"

enum { LONGEST_NUMBER = sizeof "-2147483648" - 1, WIDEST = 1 << 16 };

struct span {
    const char *start, *end;
};

struct plain_field {
    unsigned flag; /* the first character after the '%' */
    size_t width;
    struct span text; /* starts at NULL if the conversion is not a plain one */
};

INLINE char *fill(char *next, char byte, const char *end)
{
    while (next < end) {
        *next++ = byte;
    }
    return next;
}

INLINE struct span measure(const char *string)
{
    const char *end = string;
    if (string) {
        while (*end) {
            end++;
        }
    }
    return (struct span){string, end};
}

char *__keel_write_word(uint32_t word, unsigned base, unsigned letter, char *end)
{
    if (base == 10) {
        do {
            uint32_t quotient = divide_by_10(word);
            *--end = (char)(word - quotient * 10 + '0');
            word = quotient;
        } while (word);
        return end;
    }
    do {
        *--end = (char)digit_character(word % 16, letter);
    } while (word /= 16);
    return end;
}

/* Writes `word` so that it stops at `end`. Returns where it starts, or NULL for another letter. */
INLINE const char *write_number(uint32_t word, unsigned letter, char *end)
{
    if ((letter | LOWER_CASE) == 'x') {
        return __keel_write_word(word, 16, letter, end);
    }
    if (letter != 'd' && letter != 'u' && letter != 'i') {
        return NULL;
    }
    bool negative = letter != 'u' && word > INT32_MAX;
    end = __keel_write_word(negative ? -word : word, 10, letter, end);
    end[-1] = '-';
    return end - negative;
}

/* Reads the conversion after a '%'. A number's text goes just below `scratch`. */
INLINE struct plain_field read_field(const char **format, va_list *arguments, char *scratch)
{
    unsigned c = (unsigned char)*(*format)++;
    struct plain_field field = {.flag = c, .text = {NULL, scratch}};
    if (c == '-') {
        c = (unsigned char)*(*format)++;
    }
    for (; c - '0' < 10 && field.width < WIDEST; c = (unsigned char)*(*format)++) {
        field.width = field.width * 10 + c - '0';
    }
    if (c == 's') {
        field.text = measure(va_arg(*arguments, char *));
    } else if (c == 'c') {
        scratch[-1] = (char)va_arg(*arguments, int);
        field.text.start = scratch - 1;
    } else if (c > 'g' || c == 'd' || c == 'X') {
        if (c == 'l' || c == 'z') {
            c = (unsigned char)*(*format)++;
        }
        field.text.start = write_number(va_arg(*arguments, unsigned), c, scratch);
    }
    return field;
}

INLINE char *store_field(char *next, struct plain_field field)
{
    const char *text = field.text.start, *field_end = next + field.width;
    size_t length = (size_t)(field.text.end - text);
    if (field.width > length && field.flag != '-') {
        if (field.flag == '0' && *text == '-') {
            *next++ = *text++;
            length--;
        }
        next = fill(next, field.flag == '0' ? '0' : ' ', field_end - length);
    }
    while (text != field.text.end) {
        *next++ = *text++;
    }
    return fill(next, ' ', field_end);
}

const char *__keel_format_plain(struct printer *out, const char *format, va_list *arguments)
{
    char *next = out->next, *end = out->end;
    while (next != end && *format) {
        if (*format != '%') {
            *next++ = *format++;
            continue;
        }
        /* Nothing is used up until the field fits, since the general path starts it afresh. */
        const char *rest = format + 1;
        va_list later;
        va_copy(later, *arguments);
        char scratch[LONGEST_NUMBER];
        struct plain_field field = read_field(&rest, &later, scratch + sizeof scratch);
        va_end(later);
        size_t room = room_between(next, end);
        if (!field.text.start || field.width > room ||
            (size_t)(field.text.end - field.text.start) > room) {
            break;
        }
        (void)va_arg(*arguments, char *);
        next = store_field(next, field);
        format = rest;
    }
    advance_to(out, next);
    return format;
}
