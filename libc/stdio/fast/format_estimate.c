/* The first 17 or so digits of a double, in a time that hardly depends on its exponent. */
#include "libc/number/estimate.h"
#include "libc/stdio/double.h"

/* The digits come from a fixed-point number below 10, each as it passes the point. */
enum { POINT = 60, LOG10_OF_2 = 78913 /* times 2^18 */ };
#define ONE ((uint64_t)1 << POINT)

bool __keel_cut_by_estimate(struct expansion *digits, bool floating, int precision, struct cut *cut)
{
    struct estimate x = {digits->mantissa->whole, digits->exponent, 0};
    int place = 0;
    if (x.mantissa) {
        /* The leading digit is here or, if this one is zero, just below. */
        place = (x.exponent + FRACTION_BITS + 1) * LOG10_OF_2 >> 18;
        if (!floating && place < -precision) {
            place = -precision;
        }
        __keel_scale(&x, -place);
        for (; x.exponent < -POINT && x.mantissa; x.exponent++) {
            x.mantissa >>= 1;
            x.doubt -= x.doubt / 2;
        }
    }
    uint64_t rest = x.mantissa, doubt = x.doubt + 1;
    int first = place;
    digits->window[(unsigned)(place + 1) % WINDOW] = 0;
    for (;; place--) {
        unsigned digit = (unsigned)(rest >> POINT);
        digits->window[(unsigned)place % WINDOW] = (uint8_t)digit;
        if (!digit && place == first && rest && (floating || place > 0)) {
            first--;
        }
        rest %= ONE;
        if (first * floating - place >= precision) {
            break;
        }
        rest = append_digit(rest, 10, 0);
        doubt = append_digit(doubt, 10, 0);
        if (doubt >= ONE / 2) {
            return false;
        }
    }
    digits->place = place;
    *cut = (struct cut){first, place, rest > ONE / 2};
    return ONE / 2 - rest > doubt;
}
