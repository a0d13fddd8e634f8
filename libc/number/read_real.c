/* Reads a float or a double, rounded to nearest with ties to even. It uses integers only, and a
 * fixed amount of stack. */
#include <errno.h>
#include <float.h>

#include "estimate.h"
#include "expansion.h"
#include "libc/threads/stack_check.h"
#include "reader.h"

/* The point half-way between two doubles has at most this many significant digits. All that matters
 * of any later ones is whether they are zero. */
enum { MOST_DIGITS = 768 };

/* The leading digits are gathered until they fill HEAD_BITS. If more follow, the head is short of
 * the number by less than one part in 2^HEAD_BITS. */
enum { HEAD_BITS = 60, TAIL_DOUBT = 1 << (64 - HEAD_BITS) };

/* The bits that lie below a rounded mantissa's last. */
enum { SPARE_BITS = 64 - DBL_MANT_DIG, HALF = 1 << (SPARE_BITS - 1) };

/* The number is the head, a point and the tail, times 10^power, or 2^power in hexadecimal. */
struct numeral {
    uint64_t head;
    int power;
    unsigned base, tail_length;
    bool past_point;
    uint8_t *tail; /* two digits to a byte, the first of them lower */
};

/* Takes as much of a lower-case `word` as comes next, in either case. Returns whether all did. */
static bool read_word(struct reader *in, const char *word)
{
    for (; *word; word++, in->at++) {
        if ((__keel_peek(in) | ASCII_CASE_BIT) != *word) {
            return false;
        }
    }
    in->accepted = in->at;
    return true;
}

/* What a NaN has in brackets is taken, and means nothing. */
static void read_payload(struct reader *in)
{
    int c = __keel_peek(in);
    if (c == '(') {
        do {
            c = __keel_advance(in);
        } while (digit_value(c) < LARGEST_BASE || c == '_');
        if (c == ')') {
            in->accepted = ++in->at;
        }
    }
}

static void append_to_tail(struct numeral *number, unsigned digit)
{
    unsigned length = number->tail_length;
    if (number->base == 16) {
        number->head |= digit != 0;
    } else if (length == MOST_DIGITS) {
        number->tail[MOST_DIGITS / 2 - 1] |= (uint8_t)digit;
    } else {
        uint8_t *pair = &number->tail[length / 2];
        *pair = (uint8_t)(length % 2 ? *pair | digit << 4 : digit);
        number->tail_length++;
    }
}

/* Reads from the exponent's letter on. */
static int read_exponent(struct reader *in)
{
    int value = 0;
    for (int c = __keel_take_sign(in, __keel_advance(in)); ASCII_IS_DIGIT(c);
         c = __keel_accept(in)) {
        /* It stops growing beyond what any text's digits could offset. */
        if (value < 1 << 26) {
            value = value * 10 + c - '0';
        }
    }
    return in->negative ? -value : value;
}

/* The fast path, for a string: takes a minus, and the first eight decimal digits or so with any
 * point among them. Returns false, having taken nothing, if the text does not start that way. */
INLINE bool read_short_head(struct reader *in, struct numeral *number)
{
    const char *text = (const char *)in->at, *limit = (const char *)in->limit, *fraction = NULL;
    in->negative = *text == '-';
    text += in->negative;
    if (text == limit || !ASCII_IS_DIGIT(*text) || (text[1] | ASCII_CASE_BIT) == 'x') {
        return false;
    }
    uint32_t head = 0;
    do {
        unsigned digit = (unsigned char)*text - (unsigned)'0';
        if (LIKELY(digit < 10)) {
            head = head * 10 + digit;
        } else if (digit == (unsigned)('.' - '0') && !fraction) {
            fraction = text + 1;
        } else {
            break;
        }
    } while (++text != limit && !(head >> 28));
    in->accepted = in->at = (uintptr_t)text;
    number->head = head;
    if (fraction) {
        number->past_point = true;
        number->power = (int)(fraction - text);
    }
    return true;
}

/* Takes what may come before the digits. Returns the byte that is then next. */
static int read_lead(struct reader *in, struct numeral *number)
{
    int c = start_number(in);
    if (c == '0') {
        c = __keel_accept(in);
        if ((c | ASCII_CASE_BIT) == 'x') {
            number->base = 16;
            c = __keel_advance(in);
        }
    }
    return c;
}

/* Reads the rest of the digits, from the byte `c` on, and the exponent. */
static void read_numeral(struct reader *in, int c, struct numeral *number)
{
    unsigned power = (unsigned)number->power;
    for (;;) {
        unsigned digit = digit_value(c);
        if (digit < number->base) {
            if (number->head >> HEAD_BITS) {
                append_to_tail(number, digit);
                power++;
            } else {
                number->head = append_digit(number->head, number->base, digit);
            }
            power -= number->past_point;
            c = __keel_accept(in);
        } else if (c == '.' && !number->past_point) {
            number->past_point = true;
            in->accepted += in->accepted == in->at;
            c = __keel_advance(in);
        } else {
            break;
        }
    }
    int marker = 'e';
    if (number->base == 16) {
        marker = 'p';
        power *= 4;
    }
    if ((c | ASCII_CASE_BIT) == marker && in->accepted == in->at) {
        power += (unsigned)read_exponent(in);
    }
    number->power = (int)power;
}

/* Returns the sign of a decimal number less mantissa * 2^exponent. The two must be close. Not
 * inlined, so that its digits are not on the stack while a stream is read. */
__attribute__((noinline)) static int compare_exactly(const struct numeral *number,
                                                     uint64_t mantissa, int exponent)
{
    check_task_stack();
    struct expansion digits;
    digits.mantissa = &(union mantissa){mantissa};
    digits.exponent = exponent;
    digits.base = 10;
    int place = __keel_start_expansion(&digits);
    uint64_t head = 0;
    while (place > number->power) {
        head = append_digit(head, 10, __keel_digit_at(&digits, --place));
    }
    head = number->head - head;
    int order = (int)(head >> 32) | ((uint32_t)head != 0);
    for (unsigned i = 0; !order && (i < number->tail_length || place > 0 || place > exponent);
         i++) {
        order = i < number->tail_length ? number->tail[i / 2] >> i % 2 * 4 & 15 : 0;
        order -= (int)__keel_digit_at(&digits, --place);
    }
    return order;
}

static struct estimate estimate_of(const struct numeral *number)
{
    uint32_t high = (uint32_t)(number->head >> 32), low = (uint32_t)number->head;
    int exponent = 0;
    if (!high) {
        high = low;
        low = 0;
        exponent = -32;
    }
    int zeros = leading_zeros(high);
    high = high << zeros | low >> 1 >> (31 - zeros);
    struct estimate x = {(uint64_t)high << 32 | low << zeros, exponent - zeros, 0};

    int power = number->power;
    if (number->base == 16) {
        x.exponent += power;
    } else {
        x.doubt = number->tail_length ? TAIL_DOUBT : 0;
        power = power < -LARGEST_POWER ? -LARGEST_POWER : power;
        __keel_scale(&x, power > LARGEST_POWER ? LARGEST_POWER : power);
    }
    return x;
}

/* Both types are put together at the top of 64 bits, and `unit` is their exponent's in the upper
 * word. */
enum { DOUBLE_UNIT = 1 << (DBL_MANT_DIG - 33), FLOAT_UNIT = 1 << (FLT_MANT_DIG - 1) };

INLINE uint64_t infinity_of(uint32_t unit)
{
    return (uint64_t)((1u << 31) - unit) << 32;
}

/* The number must not be zero. */
static uint64_t round_numeral(const struct numeral *number, uint32_t unit)
{
    struct estimate x = estimate_of(number);
    uint64_t mantissa = x.mantissa;
    int exponent = x.exponent + SPARE_BITS; /* of the mantissa's last bit */
    int least = DBL_MIN_EXP - DBL_MANT_DIG, most = DBL_MAX_EXP - DBL_MANT_DIG;
    /* Bits that are shifted out leave a trace in the lowest. */
    if (unit == FLOAT_UNIT) {
        enum { FEWER = DBL_MANT_DIG - FLT_MANT_DIG };
        mantissa = mantissa >> FEWER | (mantissa % (1 << FEWER) != 0);
        exponent += FEWER;
        least = FLT_MIN_EXP - FLT_MANT_DIG;
        most = FLT_MAX_EXP - FLT_MANT_DIG;
    }
    uint64_t bits = infinity_of(unit);
    if (exponent <= most) {
        /* By then only the trace is left. */
        exponent = exponent < least - 64 ? least - 64 : exponent;
        for (; exponent < least; exponent++) {
            mantissa = mantissa >> 1 | (mantissa & 1);
        }
        int order = (int)(mantissa % (1 << SPARE_BITS)) - HALF;
        uint32_t inexact = x.doubt | (uint32_t)(order + HALF);
        mantissa >>= SPARE_BITS;
        if (x.doubt && (uint32_t)-order <= x.doubt) {
            order = compare_exactly(number, 2 * mantissa + 1, exponent - 1);
        }
        if (order + (int)(mantissa & 1) > 0) {
            mantissa++;
        }

        /* A normal number's hidden bit, and any carry from rounding, add to the exponent. */
        uint32_t top = (uint32_t)(unit == FLOAT_UNIT ? mantissa : mantissa >> 32);
        top += (uint32_t)(exponent - least) * unit;
        bits = (uint64_t)top << 32 | (uint32_t)mantissa;
        if (top < unit ? !inexact : !((top + unit) >> 31)) {
            return bits;
        }
    }
    errno = ERANGE;
    return bits;
}

uint64_t __keel_read_real(struct reader *in, unsigned form)
{
    check_task_stack();
    uint8_t tail[MOST_DIGITS / 2];
    struct numeral number;
    number.head = 0;
    number.power = 0;
    number.base = 10;
    number.tail_length = 0;
    number.past_point = false;
    number.tail = tail;
    int c = !KEEL_SMALL && !in->fetch && read_short_head(in, &number) ? __keel_peek(in)
                                                                      : read_lead(in, &number);
    uint32_t sign = (uint32_t)in->negative << 31,
             unit = form & NUMBER_WIDE ? DOUBLE_UNIT : FLOAT_UNIT;
    uint64_t bits = infinity_of(unit);
    if (in->accepted || c <= '9') {
        read_numeral(in, c, &number);
        bits = number.head ? round_numeral(&number, unit) : 0;
    } else if ((c | ASCII_CASE_BIT) == 'i') {
        if (read_word(in, "inf")) {
            read_word(in, "inity");
        }
    } else if (read_word(in, "nan")) {
        read_payload(in);
        bits |= (uint64_t)(unit / 2) << 32;
    }
    bits = in->accepted ? bits | (uint64_t)sign << 32 : 0;
    return unit == FLOAT_UNIT ? bits >> 32 : bits;
}
