/* Rounds a double to about 17 digits or fewer, in a time that hardly depends on its exponent. */
#include "libc/number/estimate.h"
#include "libc/stdio/double.h"

enum { LOG10_OF_2 = 78913 /* times 2^18 */, MOST_DECIMALS = 100, SPARE_BITS = 63 - FRACTION_BITS };

/* Rounds halves * 2^-shift to a whole number. */
__attribute__((noinline)) static uint64_t nearest(uint64_t halves, int shift)
{
    return shift < 64 ? ((halves >> shift) + 1) / 2 : 0;
}

/* Writes digits so that they stop at `end`, and returns where they start. */
static char *write_decimal(union mantissa number, char *end)
{
    for (; number.whole >> 32; end -= 4) {
        /* The one that is added keeps the group's leading zeros, and is written over. */
        __keel_write_decimal(
            end, 10000u + __keel_take_group(number.limbs, number.limbs + MANTISSA_LIMBS));
    }
    return __keel_write_decimal(end, (uint32_t)number.whole);
}

void __keel_round_by_estimate(struct expansion *digits, bool floating, int precision,
                              struct rounded *number)
{
    uint64_t mantissa = digits->mantissa->whole << SPARE_BITS;
    if (precision > MOST_DECIMALS || !(mantissa >> 63)) {
        return;
    }
    /* The leading digit is at this place or the next. */
    int last = floating * ((digits->exponent + FRACTION_BITS) * LOG10_OF_2 >> 18) - precision;
    char *text, *end = (char *)digits->window + WINDOW;
    for (;; last++) {
        struct estimate x = {mantissa, digits->exponent - SPARE_BITS, 0};
        __keel_scale(&x, -last);
        /* Both ends of the doubt must round alike. They are widened so that a tie does not. */
        int shift = -x.exponent - 2;
        uint64_t least = x.mantissa / 2 - 1;
        if (shift < 0) {
            return;
        }
        union mantissa whole = {nearest(least, shift)};
        if (whole.whole != nearest(least + x.doubt / 2 + 2, shift)) {
            return;
        }
        text = write_decimal(whole, end);
        if (!floating || end - text <= precision + 1) {
            break;
        }
    }
    number->text = text;
    number->first = last + (int)(end - text) - 1;
    while (end != text && *--end == '0') {
        last++;
    }
    number->last = last;
}
