/* ecvt, fcvt and gcvt, on keel's formatter. newlib's keep big numbers on the heap, which all tasks
 * would share. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "crt/runtime.h"

/* A request for more digits, or more places after the point, gets this many. */
enum { MOST_DIGITS = 40, LONGEST_WHOLE = 309 };

static int limited(int count)
{
    return count < 0 ? 0 : count < MOST_DIGITS ? count : MOST_DIGITS;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Turns printf's text, which has a sign, into bare digits. "inf" and "nan" stay as they are. */
static char *bare_digits(const char *text, int *point, int *negative, char *digits)
{
    *negative = *text++ == '-';
    *point = 0;
    const char *first = text;
    while (*first == '0' || *first == '.') {
        first++;
    }
    /* Zeros in front only move the point, unless they are all there is. */
    first = *first && *first != 'e' ? first : text;
    char *next = digits;
    for (bool whole = true; *text && *text != 'e'; text++) {
        if (*text == '.') {
            whole = false;
        } else if (text < first) {
            *point -= !whole;
        } else {
            *point += whole && is_digit(*text);
            *next++ = *text;
        }
    }
    *point += *text ? atoi(text + 1) : 0;
    *next = '\0';
    return digits;
}

REPLACEABLE char *ecvtbuf(double value, int count, int *point, int *negative, char *digits)
{
    static char own[MOST_DIGITS + 1];
    char text[MOST_DIGITS + sizeof "-.e-308"];
    sprintf(text, "%+.*e", count > 0 ? limited(count) - 1 : 0, value);
    digits = bare_digits(text, point, negative, digits ? digits : own);
    if (count <= 0) {
        *digits = '\0';
    }
    return digits;
}

REPLACEABLE char *fcvtbuf(double value, int places, int *point, int *negative, char *digits)
{
    static char own[LONGEST_WHOLE + MOST_DIGITS + 1];
    char text[LONGEST_WHOLE + MOST_DIGITS + sizeof "-."];
    sprintf(text, "%+.*f", limited(places), value);
    return bare_digits(text, point, negative, digits ? digits : own);
}

REPLACEABLE char *ecvt(double value, int count, int *point, int *negative)
{
    return ecvtbuf(value, count, point, negative, NULL);
}

REPLACEABLE char *fcvt(double value, int places, int *point, int *negative)
{
    return fcvtbuf(value, places, point, negative, NULL);
}

REPLACEABLE char *gcvt(double value, int count, char *text)
{
    sprintf(text, "%.*g", limited(count), value);
    return text;
}

REPLACEABLE char *ecvtf(float value, int count, int *point, int *negative)
{
    return ecvt(value, count, point, negative);
}

REPLACEABLE char *fcvtf(float value, int places, int *point, int *negative)
{
    return fcvt(value, places, point, negative);
}

REPLACEABLE char *gcvtf(float value, int count, char *text)
{
    return gcvt(value, count, text);
}
