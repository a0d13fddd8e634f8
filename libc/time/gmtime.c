/* From seconds to a date, with no heap and no 64-bit division. */
#define _POSIX_C_SOURCE 200809L
#include <errno.h>

#include "calendar.h"
#include "results.h"

REPLACEABLE struct tm *gmtime_r(const time_t *restrict when, struct tm *restrict date)
{
    uint64_t seconds = (uint64_t)*when + (uint64_t)DAYS_BEFORE_1970 * SECONDS_IN_DAY;
    if (seconds >= (uint64_t)DAY_LIMIT * SECONDS_IN_DAY) {
        errno = EOVERFLOW;
        return NULL;
    }
    /* Long division in two steps, each of which fits in a word. */
    unsigned high = (unsigned)(seconds >> 15);
    unsigned low = high % SECONDS_IN_DAY << 15 | ((unsigned)seconds & 0x7fff);
    unsigned day = (high / SECONDS_IN_DAY << 15) + low / SECONDS_IN_DAY;
    unsigned second = low % SECONDS_IN_DAY;
    date->tm_sec = (int)(second % 60);
    date->tm_min = (int)(second / 60 % 60);
    date->tm_hour = (int)(second / 60 / 60);
    date->tm_wday = (int)((day + FIRST_WEEKDAY) % 7);

    /* Counted in quarters of a day, the centuries are all as long, and so are a century's years. */
    unsigned quarters = 4 * day + 3, century = quarters / DAYS_IN_ERA;
    quarters = quarters % DAYS_IN_ERA | 3;
    unsigned year = quarters / 1461;
    day = quarters % 1461 / 4;
    unsigned month = (5 * day + 2) / 153;
    date->tm_mday = (int)(day - days_before_month(month) + 1);
    if (month < 10) {
        day += (year ? year : century) % 4 ? 31 + 28 : 31 + 29;
        month += 2;
    } else {
        day -= days_before_month(10);
        month -= 10;
        year++;
    }
    date->tm_yday = (int)day;
    date->tm_mon = (int)month;
    date->tm_year = (int)(century * 100 + year) + FIRST_YEAR - 1900;
    date->tm_isdst = 0;
    return date;
}

REPLACEABLE struct tm *gmtime(const time_t *when)
{
    return gmtime_r(when, __keel_date_result());
}
