/* %f, %e, %g and %a, rounded to nearest with ties to even. %a is %f in base 16, with an exponent.
 */
#include "double.h"

enum {
    DEFAULT_PRECISION = 6,
    HIGH_BITS = FRACTION_BITS - 32, /* those in the upper word */
    HEX_PRECISION = FRACTION_BITS / 4,
    LONGEST_EXPONENT = sizeof "p-1022" - 1
};

/* What the conversion asks for. */
struct style {
    unsigned marker; /* the exponent's letter, or 0 for no exponent */
    bool floating;   /* whether the point follows the leading digit rather than the units */
    bool general;    /* whether it is %g, which drops the exponent where that reads better */
    bool trimmed;    /* whether trailing zeros go */
    int precision;   /* how many digits follow the point */
};

/* Where the rounded number's point goes. */
struct layout {
    int point;    /* the place of the digit that it follows */
    int exponent; /* the one that is printed */
};

static struct style style_for(const struct printer *out, unsigned letter)
{
    unsigned lower = letter | LOWER_CASE;
    struct style style = {.precision = out->conversion.precision};
    if (style.precision < 0) {
        style.trimmed = lower == 'a';
        style.precision = style.trimmed ? HEX_PRECISION : DEFAULT_PRECISION;
    }
    if (lower == 'a') {
        style.marker = letter - 'a' + 'p';
    } else if (lower != 'f') {
        style.floating = true;
        style.general = lower == 'g';
        style.marker = letter - lower + 'e';
    }
    if (style.general) {
        style.trimmed = !(out->conversion.flags & FLAG('#'));
        style.precision -= style.precision > 0;
    }
    return style;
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

static void round_exactly(struct expansion *digits, struct style style, struct rounded *number)
{
    /* Each binary place adds at most one digit. */
    int lowest = digits->exponent < 0 ? digits->exponent : 0;
    int first = __keel_start_expansion(digits);
    do {
        first--;
    } while (!__keel_digit_at(digits, first) && first > lowest * style.floating);

    int last = first * style.floating;
    last = style.precision < last - lowest ? last - style.precision : lowest;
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

static void place_point(struct style *style, int first, struct layout *layout)
{
    if (style->general && first >= -4 && first <= style->precision) {
        style->marker = 0;
        style->precision = (int)((unsigned)style->precision - (unsigned)first);
    } else if (style->floating) {
        layout->exponent = layout->point = first;
    }
}

/* Writes "e+05" or "p+5" so that it stops at `end`, and returns where it starts. */
static char *write_exponent(struct style style, int exponent, char *end)
{
    end[-2] = '0';
    char *start = __keel_write_decimal(end, (unsigned)(exponent < 0 ? -exponent : exponent));
    if (style.floating && start == end - 1) {
        start--;
    }
    *--start = exponent < 0 ? '-' : '+';
    *--start = (char)style.marker;
    return start;
}

static void put_number(struct printer *out, uint32_t prefix, struct expansion *digits,
                       struct style style, const struct rounded *number, struct layout layout)
{
    int place = number->first > layout.point ? number->first : layout.point;
    int bottom = number->last < layout.point ? number->last : layout.point;
    int precision = style.trimmed ? layout.point - bottom : style.precision;
    bool has_point = precision | (int)(out->conversion.flags & FLAG('#'));
    char exponent[LONGEST_EXPONENT], *end = exponent + sizeof exponent;
    char *suffix = style.marker ? write_exponent(style, layout.exponent, end) : end;

    int others = place - layout.point + 1 + has_point + (int)(end - suffix);
    __keel_open_field(out, prefix, (unsigned)precision + (unsigned)others);
    do {
        unsigned c = '0';
        if (place <= number->first && place >= number->last) {
            c = !KEEL_SMALL && LIKELY(number->text)
                    ? (unsigned char)number->text[number->first - place]
                    : digit_character(__keel_digit_at(digits, place) +
                                          (place == number->last && number->up),
                                      style.marker);
        }
        put(out, c);
        if (place == layout.point) {
            __keel_repeat(out, '.', has_point);
        }
    } while (--place >= bottom);
    __keel_repeat(out, '0', precision - (layout.point - bottom));
    while (suffix != end) {
        __keel_repeat(out, (unsigned char)*suffix++, 1);
    }
}

REPLACEABLE void __keel_format_float(struct printer *out)
{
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

    struct layout layout = {0};
    struct expansion digits;
    digits.mantissa = &out->value.mantissa;
    digits.base = 10;
    digits.exponent = 0;
    if (biased | (int)has_fraction) {
        if (biased) {
            high |= 1u << HIGH_BITS;
            biased--;
        }
        layout.exponent = biased + 1 - EXPONENT_BIAS;
        digits.exponent = layout.exponent - FRACTION_BITS;
    }
    out->value.words[1] = high;
    if ((letter | LOWER_CASE) == 'a') {
        prefix |= PAIR(0, PAIR('0', letter - 'a' + 'x'));
        digits.base = 16;
        digits.exponent = -FRACTION_BITS;
    }
    struct style style = style_for(out, letter);
    struct rounded number;
    number.text = NULL;
    if (!KEEL_SMALL && digits.base == 10) {
        __keel_round_by_estimate(&digits, style.floating, style.precision, &number);
    }
    if (!number.text) {
        round_exactly(&digits, style, &number);
    }
    place_point(&style, number.first, &layout);
    put_number(out, prefix, &digits, style, &number, layout);
}
