/* What the two ways of rounding a double share. */
#pragma once

#include "printer.h"

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023, EXPONENT_MASK = 0x7ff };

/* Where a number is cut. Digits are named by their places. */
struct cut {
    int first; /* the leading digit */
    int last;  /* the last digit that is kept */
    bool up;   /* whether rounding adds one to that digit */
};

/* The fast path. It keeps `precision` digits after the leading one if `floating`, or else after the
 * units, and puts them in the window of `digits`. It returns false if it cannot be sure of them. */
bool __keel_cut_by_estimate(struct expansion *digits, bool floating, int precision,
                            struct cut *cut);
