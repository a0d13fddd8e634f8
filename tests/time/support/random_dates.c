/* Prints what the C library makes of seeded times, dates and zones, so that two can be compared. */
// lint: -DSEED=1 -DCASES=1
#define _DEFAULT_SOURCE
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const char *const zones[] = {
    "UTC0",
    "CET-1CEST,M3.5.0,M10.5.0/3",
    "EST5EDT,M3.2.0,M11.1.0",
    "NZST-12NZDT,M9.5.0,M4.1.0/3",
    "<+0545>-5:45",
    "<+1030>-10:30<+11>-11,M10.1.0,M4.1.0",
    "<-02>2<-01>,M3.5.0/-1,M10.5.0/0",
    "IST-2IDT,M3.4.4/26,M10.5.0",
    "AAA+3:15:20BBB,J60/1:02:03,J300",
    "AAA3BBB,J59,200",
    "AAA-3BBB,M2.5.3,M12.5.1",
};

static uint64_t next(void)
{
    static uint64_t state = SEED;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return state >> 16;
}

static int between(int low, int high)
{
    return low + (int)(next() % (unsigned)(high - low + 1));
}

static void show(const char *label, time_t when, const struct tm *date)
{
    printf("%s %lld: %d-%d-%d %d:%d:%d weekday %d day %d daylight %d\n", label, (long long)when,
           date->tm_year, date->tm_mon, date->tm_mday, date->tm_hour, date->tm_min, date->tm_sec,
           date->tm_wday, date->tm_yday, date->tm_isdst);
}

static void show_local(time_t when)
{
    char zone[20];
    struct tm date = *localtime(&when);
    show("local", when, &date);
    strftime(zone, sizeof zone, "%Z %z", &date);
    printf("%s %d\n", zone, mktime(&date) == when);
}

/* Finds the second at which the zone's time changes, if it does between these two. */
static void show_change(time_t before, time_t after)
{
    int daylight = localtime(&before)->tm_isdst;
    while (after - before > 1) {
        time_t middle = (before + after) / 2;
        *(localtime(&middle)->tm_isdst == daylight ? &before : &after) = middle;
    }
    show_local(before);
    show_local(after);
}

static void show_normalised(void)
{
    struct tm date = {.tm_isdst = -1};
    date.tm_year = between(80, 400);
    date.tm_mon = between(-40, 40);
    date.tm_mday = between(-400, 400);
    /* Far from the small hours, in which a local time may be ambiguous. */
    date.tm_hour = 24 * between(-3, 3) + 12;
    date.tm_min = between(-100, 100);
    date.tm_sec = between(-4000, 4000);
    time_t when = mktime(&date);
    show("made", when, &date);
}

int main(void)
{
    for (int i = 0; i < CASES; i++) {
        time_t when = (time_t)(next() >> between(3, 30));
        when = next() & 64 ? when : -when;
        show("utc", when, gmtime(&when));

        const char *zone = zones[i % (sizeof zones / sizeof *zones)];
        setenv("TZ", zone, 1);
        puts(zone);
        when = (time_t)(next() % 8000000000);
        show_change(when, when + 100 * 86400);
        show_normalised();
    }
    /* The end of February and of the year, through a whole cycle of leap years. */
    setenv("TZ", "UTC0", 1);
    for (int year = -100; year <= 300; year++) {
        for (int month = 2; month <= 12; month += 10) {
            struct tm date = {.tm_year = year, .tm_mon = month, .tm_mday = 1, .tm_sec = -1};
            time_t when = mktime(&date);
            show("last", when, &date);
        }
    }
}
