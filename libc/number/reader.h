/* Reads numbers from a string or a stream, looking just one byte ahead. The strtol, strtod and
 * scanf families are all built on this. */
#pragma once

#include <stdbool.h>

#include "crt/runtime.h"
#include "libc/ctype/ascii.h"

enum { NO_BYTE = -1, LARGEST_BASE = 36 };

struct reader {
    bool negative;                 /* whether the latest sign was a minus */
    uintptr_t at;                  /* in a string the next byte's address; else a count from 1 */
    uintptr_t limit;               /* the value of `at` that ends the field, or 0 */
    uintptr_t accepted;            /* `at` after the longest valid number so far, or 0 */
    int (*fetch)(struct reader *); /* gives a stream's byte at `at`; NULL for a string */
};

/* Returns the next byte without taking it, or NO_BYTE at the end of the field or the input. */
int __keel_peek(struct reader *in);

/* Takes a byte, and peeks at the next. */
int __keel_advance(struct reader *in);

/* Takes any white space, and peeks at what follows. */
int __keel_skip_space(struct reader *in);

/* Takes a byte that ends a valid number or field, and peeks at the next. */
int __keel_accept(struct reader *in);

/* Takes the next byte, which is `c`, if it is a sign. Returns the byte that is then next. */
int __keel_take_sign(struct reader *in, int c);

/* Takes the white space and the sign that may lead a number. Returns the byte that is then next. */
INLINE int start_number(struct reader *in)
{
    in->accepted = 0;
    return __keel_take_sign(in, __keel_skip_space(in));
}

/* How a number is to be read. The prefix is "0b", and counts only in base 2. */
enum { NUMBER_SIGNED = 1, NUMBER_BINARY_PREFIX = 2, NUMBER_WIDE = 8 };

/* These take bytes for as long as they could still make a number. Out of range, they set errno and
 * give the nearest value. They return 64 bits if `form` is wide, and otherwise 32. */
uint64_t __keel_read_integer(struct reader *in, unsigned base, unsigned form);
uint64_t __keel_read_real(struct reader *in, unsigned form);

/* What __keel_read_real returns the bits of. */
union real {
    uint64_t bits;
    double wide;
    float narrow;
};

/* The fast path for an integer below 2^31 in a string, for a `base` of up to 16. Returns its end,
 * which is `text` if there is plainly no number, or NULL if it cannot tell. */
const char *__keel_read_short_integer(const char *text, unsigned base, int32_t *value);

INLINE struct reader string_reader(const char *text)
{
    struct reader in;
    in.at = (uintptr_t)text;
    in.limit = 0;
    in.fetch = NULL;
    return in;
}

/* Tells a caller of strtol or strtod where the number ended. */
INLINE void report_end(const struct reader *in, const char *text, char **end)
{
    if (end) {
        *end = in->accepted ? (char *)in->accepted : (char *)text;
    }
}

/* At least LARGEST_BASE for anything but a digit or a letter. */
INLINE unsigned digit_value(int c)
{
    if (c <= '9') {
        return (unsigned)(c - '0');
    }
    return (unsigned)((c - 'A') & (UINT8_MAX - ASCII_CASE_BIT)) + 10;
}
