/* Local time, in both directions. */
#define _POSIX_C_SOURCE 200809L
#include "results.h"
#include "zone.h"

static bool is_daylight(const struct zone *zone, time_t when)
{
    if (!zone->has_daylight) {
        return false;
    }
    time_t start = zone->parts[0].until, end = zone->parts[1].until;
    /* South of the equator, the year ends in daylight time. */
    return (when >= start) ^ (when >= end) ^ (start > end);
}

REPLACEABLE struct tm *localtime_r(const time_t *restrict when, struct tm *restrict date)
{
    if (!gmtime_r(when, date)) {
        return NULL;
    }
    struct zone zone;
    __keel_read_zone(&zone, date->tm_year);
    bool daylight = is_daylight(&zone, *when);
    time_t local = *when - zone.parts[daylight].west;
    if (!gmtime_r(&local, date)) {
        return NULL;
    }
    date->tm_isdst = daylight;
    return date;
}

REPLACEABLE struct tm *localtime(const time_t *when)
{
    tzset();
    return localtime_r(when, __keel_date_result());
}

/* Reads the fields as UTC, whatever their values. A year out of range gives a time that is too. */
static time_t seconds_of(const struct tm *date)
{
    int month = date->tm_mon % 12, carry = date->tm_mon / 12 - (month < 0);
    int64_t year = (int64_t)date->tm_year + (carry + 1900 - FIRST_YEAR);
    if (year < 1 || year > DAY_LIMIT / 365) {
        return INT64_MAX;
    }
    unsigned first = first_day_of((unsigned)year, (unsigned)(month + 12) % 12);
    int64_t day = (int64_t)((int)first - DAYS_BEFORE_1970 - 1) + date->tm_mday;
    return ((day * 24 + date->tm_hour) * 60 + date->tm_min) * 60 + date->tm_sec;
}

REPLACEABLE time_t mktime(struct tm *date)
{
    tzset();
    time_t when = seconds_of(date);
    struct tm normal;
    if (!gmtime_r(&when, &normal)) {
        return -1;
    }
    struct zone zone;
    __keel_read_zone(&zone, normal.tm_year);
    /* Left to choose, take daylight time if both readings of the fields fall in it. So an hour that
     * comes twice, or not at all, is read as standard time. */
    bool daylight = date->tm_isdst < 0 ? is_daylight(&zone, when + zone.parts[0].west) &&
                                             is_daylight(&zone, when + zone.parts[1].west)
                                       : date->tm_isdst > 0;
    when += zone.parts[daylight].west;
    if (!localtime_r(&when, &normal)) {
        return -1;
    }
    *date = normal;
    return when;
}

REPLACEABLE char *asctime(const struct tm *date)
{
    return asctime_r(date, __keel_text_result());
}
