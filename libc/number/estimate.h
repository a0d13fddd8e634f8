/* A power of ten to 64 bits, which settles the rounding of nearly every number in both directions
 * between binary and decimal. What lies too near a tie is left to expansion.h. */
#pragma once

#include <stdint.h>

/* The true value is at least mantissa * 2^exponent, and at most (mantissa + doubt) * 2^exponent. */
struct estimate {
    uint64_t mantissa;
    int exponent;
    uint32_t doubt;
};

enum { LARGEST_POWER = 511 };

/* Multiplies by 10^power. The mantissa's top bit must be set, and stays so. */
void __keel_scale(struct estimate *x, int power);
