/* Reads TZ, as in "CET-1CEST,M3.5.0,M10.5.0/3". A reader that meets an error returns NULL. */
#include "zone.h"

#include <stdlib.h>

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static const char *read_number(const char *text, unsigned *number, unsigned limit)
{
    if (!is_digit(*text)) {
        return NULL;
    }
    for (*number = 0; is_digit(*text) && *number <= limit; text++) {
        *number = *number * 10 + (unsigned)(*text - '0');
    }
    return *number <= limit ? text : NULL;
}

/* [+-]hh[:mm[:ss]] */
static const char *read_time(const char *text, int *seconds)
{
    int unit = *text == '-' ? -SECONDS_IN_HOUR : SECONDS_IN_HOUR;
    text += *text == '-' || *text == '+';
    for (*seconds = 0;; text++) {
        unsigned count;
        if (!(text = read_number(text, &count, 167))) {
            return NULL;
        }
        *seconds += (int)count * unit;
        if (*text != ':' || !(unit /= 60)) {
            return text;
        }
    }
}

/* Letters, or anything between < and >. */
static const char *read_name(const char *text, struct zone_part *part)
{
    bool quoted = *text == '<';
    part->name = text += quoted;
    while (quoted ? *text && *text != '>' : is_letter(*text)) {
        text++;
    }
    part->name_length = (size_t)(text - part->name);
    return part->name_length < 3 || (quoted && !*text) ? NULL : text + quoted;
}

/* Mmonth.week.weekday, where week 5 is the last */
static const char *read_weekday(const char *text, unsigned year, unsigned *day)
{
    unsigned month, week, weekday;
    if (!(text = read_number(text, &month, 12)) || *text++ != '.' ||
        !(text = read_number(text, &week, 5)) || *text++ != '.' ||
        !(text = read_number(text, &weekday, 6)) || !month || !week) {
        return NULL;
    }
    *day = week == 5 ? first_day_of(year, month) - 7 : first_day_of(year, month - 1) + 7 * week - 7;
    *day += (weekday + 7 - (*day + FIRST_WEEKDAY) % 7) % 7;
    return text;
}

/* Jn counts from 1 and skips 29 February. A bare number counts from 0 and does not. */
static const char *read_day(const char *text, unsigned year, unsigned *day)
{
    if (*text == 'M') {
        return read_weekday(text + 1, year, day);
    }
    bool julian = *text == 'J';
    text = read_number(text + julian, day, 365);
    *day += julian && *day >= 60 ? first_day_of(year, 2) - 60 : first_day_of(year, 0) - julian;
    return text;
}

/* ,day[/time] in the local time that it ends */
static const char *read_change(const char *text, unsigned year, struct zone_part *part)
{
    unsigned day = 0;
    int second = 2 * SECONDS_IN_HOUR;
    if (*text != ',' || !(text = read_day(text + 1, year, &day)) ||
        (*text == '/' && !(text = read_time(text + 1, &second)))) {
        return NULL;
    }
    part->until = (time_t)((int)day - DAYS_BEFORE_1970) * SECONDS_IN_DAY + (second + part->west);
    return text;
}

static bool read_zone(const char *text, unsigned year, struct zone *zone)
{
    struct zone_part *standard = &zone->parts[0], *daylight = &zone->parts[1];
    if (!(text = read_name(text, standard)) || !(text = read_time(text, &standard->west))) {
        return false;
    }
    *daylight = *standard;
    zone->has_daylight = *text;
    if (!zone->has_daylight) {
        return true;
    }
    daylight->west -= SECONDS_IN_HOUR;
    if (!(text = read_name(text, daylight)) ||
        (*text && *text != ',' && !(text = read_time(text, &daylight->west)))) {
        return false;
    }
    /* With no dates, newlib and glibc take those of the United States. */
    text = read_change(*text ? text : ",M3.2.0,M11.1.0", year, standard);
    return text && read_change(text, year, daylight);
}

void __keel_read_zone(struct zone *zone, int year)
{
    const char *text = getenv("TZ");
    unsigned years = (unsigned)year + 1900 - (unsigned)FIRST_YEAR;
    if (!text || !read_zone(text + (*text == ':'), years, zone)) {
        read_zone("GMT0", years, zone);
    }
}
