#include "expansion.h"

/* Returns the end of the limbs. */
static uint16_t *load_limbs(struct expansion *e)
{
    uint16_t *limb = e->cells;
    int exponent = e->exponent;
    for (; exponent >= 16; exponent -= 16) {
        *limb++ = 0;
    }
    e->point = e->cells - (exponent >> 4);
    uint32_t carry = 0;
    for (int i = 0; i < MANTISSA_LIMBS; i++) {
        carry += (uint32_t)e->mantissa->limbs[i] << (exponent & 15);
        *limb++ = (uint16_t)carry;
        carry >>= 16;
    }
    *limb++ = (uint16_t)carry;
    return limb;
}

uint16_t __keel_take_group(const uint16_t *low, uint16_t *high)
{
    uint32_t rest = 0;
    while (high > low) {
        rest = rest << 16 | *--high;
        uint32_t quotient = divide_by_10000(rest);
        *high = (uint16_t)quotient;
        rest -= quotient * 10000;
    }
    return (uint16_t)rest;
}

int __keel_start_expansion(struct expansion *e)
{
    uint16_t *high = load_limbs(e), *group = e->cells + CELLS;
    int place = 0;
    do {
        *--group = __keel_take_group(e->point, high);
        place += 4;
        while (high > e->point && !high[-1]) {
            high--;
        }
    } while (high > e->point);
    e->high = high;
    e->group = group;
    e->place = place;
    e->window[place % WINDOW] = 0;
    return place;
}

/* Multiplies the fraction by base^4 and returns what passes the point. */
static uint32_t next_fraction_group(struct expansion *e)
{
    uint32_t factor = e->base * e->base * e->base * e->base, carry = 0;
    uint16_t *limb = e->cells;
    while (limb != e->high) {
        carry += *limb * factor;
        *limb++ = (uint16_t)carry;
        carry >>= 16;
    }
    if (limb != e->point && carry) {
        *limb = (uint16_t)carry;
        e->high++;
        return 0;
    }
    return carry;
}

/* A group times 2^28 / base^4 has a digit pass bit 28 each time that it is multiplied by the base.
 * For base 10 the scale is rounded up, by too little to reach the fourth digit. */
static void add_group(struct expansion *e)
{
    uint32_t group = e->place > 0 ? *e->group++ : next_fraction_group(e);
    uint32_t base = e->base, fraction = group * (base == 10 ? 26844 : 4096);
    e->place -= 4;
    uint8_t *digits = &e->window[(unsigned)e->place % WINDOW];
    for (int i = 3; i >= 0; i--) {
        fraction = fraction % (1u << 28) * base;
        digits[i] = (uint8_t)(fraction >> 28);
    }
}

unsigned __keel_digit_at(struct expansion *e, int place)
{
    while ((unsigned)(place - e->place) >= WINDOW) {
        if (place > e->place) {
            __keel_start_expansion(e);
        } else {
            add_group(e);
        }
    }
    return e->window[(unsigned)place % WINDOW];
}
