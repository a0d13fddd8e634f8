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
    int *number = &conversion->width, *source = &conversion->sources[VALUE];
    for (;; format++) {
        unsigned c = (unsigned char)*format;
        if (c - ' ' > '9' - ' ') {
            return format;
        }
        if (c > '0' || (c == '0' && *number)) {
            unsigned longer = (unsigned)*number * 10 + c - '0';
            if (*number >> 28 || longer >> 31) {
                return format;
            }
            *number = (int)longer;
        } else if (c == '.') {
            number = &conversion->precision;
            *number = 0;
        } else if (c == '*') {
            source = &conversion->sources[number - conversion->numbers];
            *source = NEXT_ARGUMENT;
        } else if (c == '$' && *number) {
            *source = *number;
            *number = 0;
        } else if (!(FLAG(c) & ALL_FLAGS)) {
            return format;
        } else if (conversion->precision < 0) {
            conversion->flags |= FLAG(c);
        }
    }
}

const char *__keel_parse_conversion(struct conversion *conversion, const char *format)
{
    conversion->width = 0;
    conversion->precision = -1;
    conversion->sources[WIDTH] = conversion->sources[PRECISION] = NO_ARGUMENT;
    conversion->sources[VALUE] = NEXT_ARGUMENT;
    conversion->flags = 0;
    format = parse_numbers(conversion, format);

    unsigned c, kind, length = NO_LENGTH;
    for (unsigned modifier = 0;; modifier = c) {
        c = (unsigned char)*format++;
        kind = c - 'A' < sizeof meanings ? meanings[c - 'A'] : c == '%' ? PERCENT : INVALID;
        if (kind < MODIFIER) {
            break;
        }
        if (!modifier) {
            length = kind - MODIFIER;
        } else if (c == modifier && length == SHORT_LENGTH) {
            length = CHAR_LENGTH;
        } else if (c == modifier && length == LONG_LENGTH) {
            length = WIDEST_LENGTH;
        } else {
            kind = INVALID;
            break;
        }
    }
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
