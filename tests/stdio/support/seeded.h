/* Seeded values, and a report that is the same on the host and on a board. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static uint32_t state = 0x9e3779b9u * SEED + 1;

static inline uint32_t random_word(void)
{
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return state;
}

static inline uint32_t below(uint32_t limit)
{
    return (random_word() >> 8) % limit;
}

static inline uint64_t random_bits(void)
{
    uint64_t high = random_word();
    return high << 32 | random_word();
}

/* Values of every length, and their negatives, with the edges of each type among them. */
static inline uint64_t random_integer(void)
{
    uint64_t value = below(4) ? random_bits() : UINT64_MAX;
    value >>= below(64);
    value += below(3);
    value = below(12) ? value : 0;
    return below(3) ? value : -value;
}

static inline double from_bits(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double scale_by_ten(double value, uint32_t most)
{
    bool up = below(2);
    for (uint32_t steps = below(most); steps; steps--) {
        value = up ? value * 10 : value / 10;
    }
    return value;
}

/* Uniform bits seldom round in an interesting way, so most values are made to. */
static inline double random_magnitude(void)
{
    uint64_t bits = random_bits();
    switch (below(9)) {
    case 0:
        return from_bits(bits >> 1);
    case 1: /* subnormal, or zero */
        return from_bits(bits >> 12 >> below(56));
    case 2: /* a short mantissa anywhere in the range: exact ties, also in hexadecimal */
        return from_bits(bits >> 1 & UINT64_MAX << (36 + below(17)));
    case 3: /* a few binary places: exact ties in the fraction */
        return (double)(bits % 20000) / (1 << below(12));
    case 4: /* ties in the whole part */
        return scale_by_ten((double)(bits % 2000 * 5), 16);
    case 5: /* runs of nines, on both sides of a carry into a new digit */
        bits = (uint64_t)scale_by_ten(1e8, 8) * 10 - below(8);
        return scale_by_ten((double)bits, 24);
    case 6: /* the largest numbers, infinity and NaN */
        return from_bits(0x7ff0000000000000u + below(4) - 2);
    default:
        return scale_by_ten(from_bits(bits >> 12 | 0x3ff0000000000000u), 8);
    }
}

/* An emulated console is slow, so with DIGEST the only output is a hash of what it would be. */
#ifndef DIGEST
#define DIGEST 0
#endif
static uint32_t digest;

static inline void report(const char *line)
{
    if (!DIGEST) {
        puts(line);
    }
    do {
        digest = (digest ^ (unsigned char)*line) * 16777619;
    } while (*line++);
}

static inline const char *in_hex(uint32_t number)
{
    static char digits[9];
    for (int i = 7; i >= 0; i--, number >>= 4) {
        digits[i] = "0123456789abcdef"[number & 15];
    }
    return digits;
}
