/* What the parts of the formatter share. conversion.c parses what follows a % for printf and scanf,
 * format.c follows a format, and convert.c, float.c and output.c print a conversion and pad it. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "conversion.h"
#include "libc/number/expansion.h"

/* The bit that tells 'x' from 'X'. */
#define LOWER_CASE 0x20u

/* Two characters of a prefix, which is held in a word with its first character lowest. */
#define PAIR(first, second) ((uint32_t)(first) | (uint32_t)(second) << 8)

/* An argument. Its parts are in little-endian order. */
union value {
    uint64_t bits;
    double real;
    char *pointer;
    uint32_t word, words[2];
    union mantissa mantissa;
    uint8_t bytes[8];
};

/* All the state of one call, on its caller's stack. */
struct printer {
    struct conversion conversion; /* once its field is open, the width is the padding still owed */
    int count; /* bytes produced, stored or not; once negative, the call has failed */
    union value value;
    char *next, *end;   /* the room that is left */
    char *batch;        /* where the room starts if it is sent on when full; NULL for a string */
    const char *format; /* the whole of it */
    va_list all, rest;  /* the arguments, and those that are still to come */
};

/* The caller sets next, end and batch. What printf returns is left in count. */
void __keel_format(struct printer *out, const char *format, va_list arguments);

/* Does the conversion that follows a '%', and returns its end, or NULL with nothing printed. */
const char *__keel_convert(struct printer *out, const char *format);

/* Writes digits so that they stop at `end`, and returns where they start. */
char *__keel_write_decimal(char *end, uint32_t number);

/* Copies aligned words for as long as they fit and hold neither `stop` nor a NUL. Returns where it
 * got to in the text. It may read the bytes that share a word with the NUL. */
const char *__keel_copy_text(const char *text, char *next, size_t room, unsigned stop);

/* Converts out->value, a double. It leaves the field open. */
void __keel_format_float(struct printer *out);

/* Adds to the count. A sum past INT_MAX turns negative, and so fails the call. */
void __keel_count(struct printer *out, unsigned length);

/* Counts a whole field, and outputs what goes ahead of its last `length` bytes: the padding, and a
 * prefix of up to four characters, whose first may be NUL for none. */
void __keel_open_field(struct printer *out, uint32_t prefix, unsigned length);

/* Outputs a byte of a field that many times, or not at all if `times` is negative. */
void __keel_repeat(struct printer *out, uint32_t byte, int times);

/* Outputs whatever padding the open field is still owed. */
void __keel_pad(struct printer *out, uint32_t byte);

/* Empties the room of a printer that has a batch. */
void __keel_send_batch(struct printer *out);

INLINE size_t room_between(const char *next, const char *end)
{
    /* sprintf's room wraps around the address space. */
    return (uintptr_t)end - (uintptr_t)next;
}

INLINE uint32_t sign_for(const struct printer *out, bool negative)
{
    return negative ? '-' : out->conversion.sign;
}

/* The character for a digit of up to 15, in the case of the conversion's `letter`. */
INLINE unsigned digit_character(unsigned digit, unsigned letter)
{
    if (digit > 9) {
        digit += 'A' - '0' - 10 + (letter & LOWER_CASE);
    }
    return digit + '0';
}

/* Outputs one byte of a field. */
INLINE void put(struct printer *out, uint32_t byte)
{
    char *next = out->next;
    if (!KEEL_SMALL && LIKELY(next != out->end)) {
        out->next = next + 1;
        *next = (char)byte;
    } else {
        __keel_repeat(out, byte, 1);
    }
}
