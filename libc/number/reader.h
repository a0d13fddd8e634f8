/* Reads numbers from a string or a stream, looking just one byte ahead. The strtol, strtod and
 * scanf families are all built on this. */
#pragma once

#include <stdbool.h>

#include "crt/runtime.h"
#include "libc/ctype/ascii.h"

enum { NO_BYTE = -1, LARGEST_BASE = 36 };

struct reader {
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

/* How a number is to be read. */
enum { NUMBER_WIDE = 1, NUMBER_SIGNED = 2, NUMBER_BINARY_PREFIX = 4 };

/* These take bytes for as long as they could still make a number. Out of range, they set errno and
 * give the nearest value. They return 64 bits if `form` is wide, and otherwise 32. */
uint64_t __keel_read_integer(struct reader *in, unsigned base, unsigned form);
uint64_t __keel_read_real(struct reader *in, unsigned form);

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

/* Takes a digit, which ends a valid number, and peeks at the next byte. */
INLINE int accept_digit(struct reader *in)
{
    in->accepted = in->at + 1;
    return __keel_advance(in);
}

/* Takes the byte `c` if it is a sign. Returns the byte that is then next. */
INLINE int skip_sign(struct reader *in, int c)
{
    return c == '-' || c == '+' ? __keel_advance(in) : c;
}

/* Takes the white space and the sign that may lead a number. Returns the byte that is then next. */
INLINE int start_number(struct reader *in, bool *negative)
{
    in->accepted = 0;
    int c = __keel_skip_space(in);
    *negative = c == '-';
    return skip_sign(in, c);
}

/* At least LARGEST_BASE for anything but a digit or a letter. */
INLINE unsigned digit_value(int c)
{
    if (c <= '9') {
        return (unsigned)(c - '0');
    }
    return (uint8_t)((c | ASCII_CASE_BIT) - 'a') + 10u;
}
