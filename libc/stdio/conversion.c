#include "conversion.h"

#define ALL_FLAGS (FLAG(' ') | FLAG('#') | FLAG('\'') | FLAG('+') | FLAG('-') | FLAG('0'))

/* A letter means a kind, or MODIFIER plus a length. */
enum { MODIFIER = 32 };

#define AT(c) [(c) - 'A']
/* clang-format off */
static const uint8_t meanings[] = {
    AT('a') = REAL, AT('e') = REAL, AT('f') = REAL, AT('g') = REAL,
    AT('A') = REAL, AT('E') = REAL, AT('F') = REAL, AT('G') = REAL,
    AT('c') = CHARACTER, AT('C') = CHARACTER, AT('s') = STRING, AT('S') = STRING, AT('[') = SET,
    AT('p') = POINTER, AT('n') = COUNT,
    AT('b') = INTEGER + 2, AT('B') = INTEGER + 2, AT('o') = INTEGER + 8,
    AT('u') = INTEGER + 10, AT('d') = INTEGER + 11, AT('i') = INTEGER + 11,
    AT('x') = INTEGER + 16, AT('X') = INTEGER + 16,
    AT('h') = MODIFIER + SHORT_LENGTH, AT('l') = MODIFIER + LONG_LENGTH,
    AT('z') = MODIFIER + NO_LENGTH, AT('t') = MODIFIER + NO_LENGTH,
    AT('j') = MODIFIER + WIDEST_LENGTH, AT('L') = MODIFIER + WIDEST_LENGTH,
};
/* clang-format on */

/* Reads the position, the flags, the width and the precision. It stops at anything else, and at a
 * digit that an int has no room for. */
static const char *parse_numbers(struct conversion *conversion, const char *format)
{
    int *part = &conversion->numbers[WIDTH];
    for (int *source = &conversion->sources[VALUE];; format++) {
        unsigned c = (unsigned char)*format;
        if (c - ' ' > '9' - ' ') {
            return format;
        }
        int number = *part;
        if (c > '0' || (c == '0' && number)) {
            if (number >> 28 || (number = (int)((unsigned)number * 10 + c - '0')) < 0) {
                return format;
            }
        } else if (c == '.') {
            part = &conversion->numbers[PRECISION];
            number = 0;
        } else if (c == '*') {
            source = part + VALUE;
            *source = NEXT_ARGUMENT;
        } else if (c == '$' && number) {
            *source = number;
            number = 0;
        } else if (!(ALL_FLAGS >> (c - ' ') & 1)) {
            return format;
        } else if (conversion->precision < 0) {
            conversion->flags |= FLAG(c);
            if (c == ' ' || c == '+') {
                conversion->sign |= (uint8_t)c; /* '+' has the one bit of ' ', and so wins */
            }
        }
        *part = number;
    }
}

const char *__keel_parse_conversion(struct conversion *conversion, const char *format)
{
    conversion->sign = 0;
    conversion->flags = 0;
    conversion->sources[WIDTH] = conversion->sources[PRECISION] = NO_ARGUMENT;
    conversion->sources[VALUE] = NEXT_ARGUMENT;
    conversion->width = 0;
    conversion->precision = -1;
    format = parse_numbers(conversion, format);

    unsigned c, kind, length = 0;
    for (;;) {
        c = (unsigned char)*format++;
        kind = c - 'A' < sizeof meanings ? meanings[c - 'A'] : c == '%' ? PERCENT : INVALID;
        if (kind < MODIFIER) {
            break;
        }
        if (length) {
            kind = INVALID;
            break;
        }
        length = kind - MODIFIER;
        if ((unsigned char)*format == c && (c == 'h' || c == 'l')) {
            format++;
            length = c == 'h' ? CHAR_LENGTH : WIDEST_LENGTH;
        }
    }
    length = length ? length : NO_LENGTH;
    /* Text and pointers have no 64-bit form. %C and %S are %lc and %ls. */
    if (kind < COUNT) {
        kind = length == WIDEST_LENGTH ? INVALID : kind;
        length = c < '[' ? LONG_LENGTH : length;
    }
    conversion->letter = (uint8_t)c;
    conversion->kind = (uint8_t)kind;
    conversion->length = (uint8_t)length;
    return format;
}

void __keel_store(void *target, unsigned size, uint64_t value)
{
    typedef uint16_t __attribute__((may_alias)) half;
    typedef uint32_t __attribute__((may_alias)) word;
    if (size >= sizeof(word)) {
        *(word *)target = (word)value;
        if (size > sizeof(word)) {
            ((word *)target)[1] = (word)(value >> 32);
        }
    } else if (size == sizeof(half)) {
        *(half *)target = (half)value;
    } else {
        *(char *)target = (char)value;
    }
}
