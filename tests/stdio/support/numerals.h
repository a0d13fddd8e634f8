/* Seeded texts of numbers, most of them made to be hard to round. */
#pragma once

#include "seeded.h"

enum { LONGEST_NUMERAL = 1500 };

static inline char *append_digits(char *next, uint32_t count, uint32_t base)
{
    /* Runs of the least or the greatest digit make carries and near ties. */
    uint32_t usual = below(4) ? base : below(2) * (base - 1);
    while (count--) {
        *next++ = "0123456789abCDeF"[usual == base || !below(12) ? below(base) : usual];
    }
    *next = '\0';
    return next;
}

/* Adds two numbers that are laid out alike, and halves the sum. */
static inline void average(char *a, const char *b)
{
    int carry = 0;
    for (size_t i = strlen(a); i--;) {
        if (a[i] != '.') {
            carry += a[i] - '0' + b[i] - '0';
            a[i] = (char)('0' + carry % 10);
            carry /= 10;
        }
    }
    for (; *a; a++) {
        if (*a != '.') {
            carry = carry * 10 + *a - '0';
            *a = (char)('0' + carry / 2);
            carry %= 2;
        }
    }
}

/* The exact point between two neighbouring floats or doubles, or something just to one side. */
static inline void write_tie(char *text)
{
    static char upper[LONGEST_NUMERAL];
    double pair[2];
    uint64_t bits = random_bits() % 0x7fefffffffffffffu;
    if (below(2)) {
        bits >>= 12 + below(40);
        bits |= (uint64_t)(below(4) ? 990 + below(110) : 0) << 52;
    }
    bool wide = below(2);
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t word = (uint32_t)(bits >> 32) % 0x7f7fffff + i;
        float narrow;
        memcpy(&narrow, &word, sizeof narrow);
        pair[i] = wide ? from_bits(bits + i) : narrow;
    }
    snprintf(text, LONGEST_NUMERAL, "%01390.1076f", pair[0]);
    snprintf(upper, LONGEST_NUMERAL, "%01390.1076f", pair[1]);
    average(text, upper);
    char *end = text + strlen(text);
    switch (below(4)) {
    case 0:
        strcpy(end, "0000000001");
        break;
    case 1:
        end = text + strspn(text, "0.") + 8 + below(below(2) ? 16 : 770);
        *(end > strchr(text, '.') && end < text + 1390 ? end : text + 1390) = '\0';
        break;
    case 2:
        while (end[-1] == '0') {
            *--end = '\0';
        }
        break;
    default:
        break;
    }
}

/* Writes a whole number of strtod's, with no sign. */
static inline void write_real(char *text)
{
    uint32_t kind = below(32), base = kind < 8 ? 16 : 10;
    if (kind == 31) {
        write_tie(text);
    } else if (kind == 30) {
        strcpy(text, (const char *[]){"inf", "INFinity", "nAn"}[below(3)]);
    } else if (kind >= 20) {
        int precision = (int)below(22);
        snprintf(text, LONGEST_NUMERAL, "%.*e", precision, random_magnitude());
    } else {
        if (base == 16) {
            *text++ = '0';
            *text++ = "xX"[below(2)];
        }
        uint32_t whole = below(below(4) ? 6 : 30);
        text = append_digits(text, whole, base);
        if (!whole || below(4)) {
            *text++ = '.';
            text = append_digits(text, !whole + below(below(4) ? 8 : 30), base);
        }
        if (below(2)) {
            int range = (below(2) ? 50 : 350) * (base == 16 ? 3 : 1),
                marker = "eEpP"[below(2) + base / 16 * 2];
            int exponent = (int)below(2 * (uint32_t)range) - range;
            snprintf(text, 16, below(2) ? "%c%d" : "%c%+04d", marker, exponent);
        }
    }
}
