/* Reads an integer in any base, and never divides. */
#include <errno.h>

#include "arithmetic.h"
#include "reader.h"

/* Kept among the bits of a form, which saves a register. */
enum { WRAPPED = 4 };

uint64_t __keel_read_integer(struct reader *in, unsigned base, unsigned form)
{
    int c = start_number(in);
    unsigned implied = 10;
    if (c == '0') {
        c = __keel_accept(in);
        implied = 8;
        int marker = !(base & ~16u) ? 'x' : base == 2 && form & NUMBER_BINARY_PREFIX ? 'b' : 0;
        if ((c | ASCII_CASE_BIT) == marker) {
            implied = 16;
            c = __keel_advance(in);
        }
    }
    base = base ? base : implied;

    uint64_t value = 0;
    for (unsigned digit; (digit = digit_value(c)) < base; c = __keel_accept(in)) {
        /* Only a wrap leaves the top byte lower than its own share of the product. */
        uint32_t least = (uint32_t)(value >> 56) * base;
        value = append_digit(value, base, digit);
        if ((uint32_t)(value >> 56) < least) {
            form |= WRAPPED;
        }
    }

    uint64_t largest = form & NUMBER_WIDE ? UINT64_MAX : UINT32_MAX;
    if (form & NUMBER_SIGNED) {
        /* One past a signed maximum is the minimum's magnitude, and also its bits. */
        largest = largest / 2 + in->negative;
    }
    if (form & WRAPPED || value > largest) {
        errno = ERANGE;
        return largest;
    }
    return in->negative ? -value : value;
}

const char *__keel_read_short_integer(const char *text, unsigned base, int32_t *value)
{
    const char *at = text;
    int first;
    while ((first = (unsigned char)*at) == ' ') {
        at++;
    }
    at += first == '-';
    if (*at != '0') {
        base = base ? base : 10;
    } else if ((at[1] | ASCII_CASE_BIT) == 'x' && base % 16 == 0) {
        base = 16;
        at += 2;
    } else {
        base = base ? base : 8;
    }
    uint32_t number = 0, digit = digit_value((unsigned char)*at);
    if (digit >= base) {
        *value = 0;
        return at == text && first > ' ' && first != '+' ? text : NULL;
    }
    do {
        number = number * base + digit;
        digit = digit_value((unsigned char)*++at);
    } while (digit < base && !(number >> 28));
    *value = (int32_t)(first == '-' ? -number : number);
    return digit < base || number >> 31 ? NULL : at;
}
