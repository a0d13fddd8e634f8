/* What the two ways of rounding a double share. */
#pragma once

#include "printer.h"

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023, EXPONENT_MASK = 0x7ff };

/* A rounded number. Digits are named by their places, and all but these are zero. */
struct rounded {
    int first, last;
    const char *text; /* the digits, or NULL if they have to be worked out one by one */
    bool up;          /* then, whether rounding adds one to the last */
};

/* The fast path. It keeps `precision` digits after the leading one if `floating`, or else after the
 * units, and writes them in the window of `digits`. It leaves `number` alone if it is unsure. */
void __keel_round_by_estimate(struct expansion *digits, bool floating, int precision,
                              struct rounded *number);
