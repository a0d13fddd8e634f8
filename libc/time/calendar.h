/* The Gregorian calendar. Its years start on 1 March here, which puts the leap day last. */
#pragma once

#include <stdbool.h>
#include <time.h>

#include "crt/runtime.h"

enum {
    SECONDS_IN_HOUR = 3600,
    SECONDS_IN_DAY = 24 * SECONDS_IN_HOUR,
    DAYS_IN_ERA = 146097, /* 400 years, and a whole number of weeks */
    /* Days are counted from so many eras before the year 0, so that no count is negative. */
    ERAS_BEFORE_ZERO = 3000,
    FIRST_YEAR = -400 * ERAS_BEFORE_ZERO,
    DAYS_BEFORE_1970 = ERAS_BEFORE_ZERO * DAYS_IN_ERA + 719468,
    DAY_LIMIT = 1 << 30,
    FIRST_WEEKDAY = 3,
};

/* From March, the months' lengths repeat 31, 30, 31, 30, 31. */
INLINE unsigned days_before_month(unsigned months_after_march)
{
    return (153 * months_after_march + 2) / 5;
}

/* The first day of a month. `year` counts from FIRST_YEAR, and `month` from January, up to 12. */
static inline unsigned first_day_of(unsigned year, unsigned month)
{
    year -= month < 2;
    return year * 365 + year / 4 - year / 100 + year / 400 + days_before_month((month + 10) % 12);
}
