/* The exact digits of mantissa * 2^exponent, of which there can be over a thousand.
 *
 * A digit's place is the power of the base that it counts: 0 for the units, -1 for the next. They
 * are worked out from the top in groups of four, which keeps all of the arithmetic within 32 bits,
 * and only the latest are kept. */
#pragma once

#include "arithmetic.h"

enum {
    MANTISSA_LIMBS = 4,
    WINDOW = 32,
    /* The largest double fills 78 cells with its groups, and the smallest 68 with its limbs. */
    CELLS = 80,
};

union mantissa {
    uint64_t whole;
    uint16_t limbs[MANTISSA_LIMBS];
};

/* The bottom cells hold the number in binary, as 16-bit limbs with the lowest first. Its whole part
 * is turned into groups at the start, and they fill the top cells as its limbs are used up. */
struct expansion {
    uint8_t window[WINDOW]; /* the latest digits, by place modulo WINDOW */
    int place;              /* of the latest */

    /* The caller sets these three. */
    const union mantissa *mantissa;
    int exponent;
    uint32_t base; /* 10, or 16 for a number below 2 */

    uint16_t *point; /* the limb that counts units */
    uint16_t *high;  /* the limbs from here up are zero, and are not stored */
    uint16_t *group; /* the next group of the whole part */
    uint16_t cells[CELLS];
};

/* Starts from the top. Returns the highest place that may be asked for, whose digit is zero. */
int __keel_start_expansion(struct expansion *e);

/* Returns the digit at `place`. To ask for one above the window is to start again. */
unsigned __keel_digit_at(struct expansion *e, int place);

/* Divides the limbs from `low` up to `high` by 10,000 and returns the remainder. */
uint16_t __keel_take_group(const uint16_t *low, uint16_t *high);
