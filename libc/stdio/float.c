/* %f, %e, %g and %a, rounded to nearest with ties to even. %a is %f in base 16, with an exponent.
 */
#include "double.h"
#include "libc/threads/stack_check.h"

enum {
    DEFAULT_PRECISION = 6,
    HIGH_BITS = FRACTION_BITS - 32, /* those in the upper word */
    HEX_PRECISION = FRACTION_BITS / 4,
    LONGEST_EXPONENT = sizeof "p-1022" - 1
};

INLINE bool is(unsigned letter, unsigned lower)
{
    return (letter | LOWER_CASE) == lower;
}

/* Whether the digits below `cut` round it up. */
static bool rounds_up(struct expansion *digits, int cut, int lowest)
{
    /* Twice the next digit is weighed against the base, leaning by one towards an even result. On
     * a tie, any later digit that is not zero decides. */
    int excess = (int)(__keel_digit_at(digits, cut) % 2 - digits->base);
    while (cut > lowest) {
        excess += 2 * (int)__keel_digit_at(digits, --cut);
        if (excess) {
            break;
        }
    }
    return excess > 0;
}

static void round_exactly(struct expansion *digits, bool floating, int precision,
                          struct rounded *number)
{
    /* Each binary place adds at most one digit. */
    int lowest = digits->exponent < 0 ? digits->exponent : 0;
    int first = __keel_start_expansion(digits);
    do {
        first--;
    } while (!__keel_digit_at(digits, first) && first > lowest * floating);

    int last = first * floating;
    last = precision < last - lowest ? last - precision : lowest;
    number->up = rounds_up(digits, last, lowest);
    /* What ends in zeros is nines that the carry passes through, or else zeros. */
    while (__keel_digit_at(digits, last) == (digits->base - 1) * number->up) {
        if (last++ == first) {
            first += number->up;
            break;
        }
    }
    number->first = first;
    number->last = last;
}

/* Writes "e+05" or "p+5" so that it stops at `end`, and returns where it starts. */
static char *write_exponent(unsigned letter, int exponent, char *end)
{
    end[-2] = '0';
    char *start = __keel_write_decimal(end, (unsigned)(exponent < 0 ? -exponent : exponent));
    if (is(letter, 'a')) {
        letter += 'p' - 'a';
    } else {
        letter &= ~(unsigned)('g' - 'e'); /* the one bit in which they differ */
        start -= start == end - 1;
    }
    *--start = exponent < 0 ? '-' : '+';
    *--start = (char)letter;
    return start;
}

/* `precision` digits follow the point, or for %g the leading digit. `exponent` is that of %a. */
static void put_number(struct printer *out, uint32_t prefix, struct expansion *digits,
                       const struct rounded *number, int precision, int exponent)
{
    unsigned letter = out->conversion.letter, keeps_zeros = out->conversion.flags & FLAG('#');
    int place = number->first, point = 0; /* the point follows the digit at that place */
    char text[LONGEST_EXPONENT], *end = text + sizeof text, *suffix = end;
    if (is(letter, 'g') && place >= -4 && place <= precision) {
        precision = (int)((unsigned)precision - (unsigned)place);
    } else if (!is(letter, 'f')) {
        if (!is(letter, 'a')) {
            exponent = point = place;
        }
        suffix = write_exponent(letter, exponent, end);
    }
    place = place > point ? place : point;
    int bottom = number->last < point ? number->last : point;
    /* Trailing zeros go. */
    if (is(letter, 'g') ? !keeps_zeros : is(letter, 'a') && out->conversion.precision < 0) {
        precision = point - bottom;
    }
    bool has_point = (unsigned)precision | keeps_zeros;
    int others = place - point + 1 + has_point + (int)(end - suffix);
    __keel_open_field(out, prefix, (unsigned)precision + (unsigned)others);
    precision -= point - bottom;
    do {
        unsigned c = '0';
        if (place <= number->first && place >= number->last) {
            c = !KEEL_SMALL && LIKELY(number->text)
                    ? (unsigned char)number->text[number->first - place]
                    : digit_character(__keel_digit_at(digits, place) +
                                          (place == number->last && number->up),
                                      out->conversion.letter);
        }
        put(out, c);
        if (place == point) {
            __keel_repeat(out, '.', has_point);
        }
    } while (--place >= bottom);
    __keel_repeat(out, '0', precision);
    while (suffix != end) {
        __keel_repeat(out, (unsigned char)*suffix++, 1);
    }
}

REPLACEABLE void __keel_format_float(struct printer *out)
{
    check_task_stack();
    unsigned letter = out->conversion.letter;
    uint32_t high = out->value.words[1], prefix = sign_for(out, high >> 31);
    int biased = (int)(high << 1 >> (1 + HIGH_BITS));
    high = high << (32 - HIGH_BITS) >> (32 - HIGH_BITS);
    uint32_t has_fraction = high | out->value.word;

    if (biased == EXPONENT_MASK) {
        uint32_t word = has_fraction ? PAIR('N', PAIR('A', 'N')) : PAIR('I', PAIR('N', 'F'));
        word |= (letter & LOWER_CASE) * 0x01010101u;
        out->conversion.flags &= ~FLAG('0');
        __keel_open_field(out, prefix | word << 8, 0);
        return;
    }

    int exponent = 0;
    struct expansion digits;
    digits.mantissa = &out->value.mantissa;
    digits.base = 10;
    digits.exponent = 0;
    if (biased | (int)has_fraction) {
        if (biased) {
            high |= 1u << HIGH_BITS;
            biased--;
        }
        exponent = biased + 1 - EXPONENT_BIAS;
        digits.exponent = exponent - FRACTION_BITS;
    }
    out->value.words[1] = high;

    int precision = out->conversion.precision;
    bool floating = false; /* whether the precision counts from the leading digit */
    struct rounded number;
    number.text = NULL;
    if (is(letter, 'a')) {
        prefix |= PAIR(0, PAIR('0', letter - 'a' + 'x'));
        digits.base = 16;
        digits.exponent = -FRACTION_BITS;
        precision = precision < 0 ? HEX_PRECISION : precision;
    } else {
        floating = !is(letter, 'f');
        precision = precision < 0 ? DEFAULT_PRECISION : precision;
        if (is(letter, 'g') && precision) {
            precision--;
        }
        if (!KEEL_SMALL) {
            __keel_round_by_estimate(&digits, floating, precision, &number);
        }
    }
    if (!number.text) {
        round_exactly(&digits, floating, precision, &number);
    }
    put_number(out, prefix, &digits, &number, precision, exponent);
}
