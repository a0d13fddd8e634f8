/* The syntax of what follows a '%', which printf and scanf share. */
#pragma once

#include <stdbool.h>

#include "crt/runtime.h"

/* The bit for one of a conversion's flags: ' ', '#', '\'', '+', '-' or '0'. */
#define FLAG(c) (1u << ((c) - ' '))

/* newlib's name for the same function with no floating point. keel has just the one. */
#define INTEGER_FORM(name, function) REPLACEABLE __typeof__(function) name ALIAS(function)

/* What a letter means. An integer's kind is INTEGER plus its base, and 1 more if it is signed. */
enum { INVALID, PERCENT, SET, CHARACTER, STRING, POINTER, COUNT, REAL, INTEGER };

/* A length is twice an integer's size, and 1 more for the 'l' that widens text and scanf's %f. */
enum { CHAR_LENGTH = 2, SHORT_LENGTH = 4, NO_LENGTH = 8, LONG_LENGTH = 9, WIDEST_LENGTH = 16 };

/* Which argument something comes from. Above these are the positions that "n$" gives. */
enum { NEXT_ARGUMENT = -1, NO_ARGUMENT = 0 };

enum { WIDTH, PRECISION, VALUE };

/* The bytes come first, since Thumb's short loads reach no further than 31. */
struct conversion {
    uint8_t letter, kind, length;
    uint8_t sign; /* what the flags put ahead of a number that is not negative, or 0 */
    unsigned flags;
    union {
        struct {
            int width;     /* 0 if there is none */
            int precision; /* negative if there is none */
            int sources[VALUE + 1];
        };
        int numbers[VALUE + VALUE +
                    1]; /* the same, so each source is VALUE places past its number */
    };
};

/* Reads what follows a '%', and returns its end. That may be past the NUL if the kind is INVALID.
 */
const char *__keel_parse_conversion(struct conversion *conversion, const char *format);

INLINE unsigned size_of(const struct conversion *conversion)
{
    return conversion->length / 2u;
}

INLINE unsigned base_of(const struct conversion *conversion)
{
    return conversion->kind == POINTER ? 16 : (conversion->kind - INTEGER) & ~1u;
}

INLINE bool is_signed(const struct conversion *conversion)
{
    return conversion->kind == INTEGER + 11;
}

/* Stores a value in an integer of `size` bytes. */
void __keel_store(void *target, unsigned size, uint64_t value);
