// flags: -Os -g -fno-builtin -lc_nano
// boards: each-library
/* What the comparison with the host leaves out. */
#include <errno.h>
#include <keel/test.h>
#include <keel/tls.h>
#include <limits.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static void set_zone(char *setting)
{
    static char *variables[2];
    variables[0] = setting;
    environ = variables;
}

KEEL_TEST(a_time_out_of_range_is_refused)
{
    static const time_t far[] = {INT64_MAX, INT64_MIN, INT64_C(1) << 46, -(INT64_C(1) << 46)};
    for (size_t i = 0; i < sizeof far / sizeof *far; i++) {
        errno = 0;
        KEEL_CHECK(!gmtime(&far[i]) && !localtime(&far[i]) && errno == EOVERFLOW);
    }
    struct tm late = {.tm_year = INT_MAX, .tm_mon = INT_MAX, .tm_wday = -1};
    struct tm early = {.tm_year = INT_MIN, .tm_mon = INT_MIN};
    struct tm many_days = {.tm_mday = INT_MAX};
    errno = 0;
    KEEL_CHECK(mktime(&late) == -1 && mktime(&early) == -1 && mktime(&many_days) == -1);
    KEEL_CHECK(errno == EOVERFLOW && late.tm_wday == -1);
}

KEEL_TEST(an_hour_that_comes_twice_or_never_is_standard_time)
{
    set_zone("TZ=CET-1CEST,M3.5.0,M10.5.0/3");
    struct tm twice = {.tm_year = 127, .tm_mon = 9, .tm_mday = 31, .tm_hour = 2, .tm_isdst = -1};
    struct tm never = {.tm_year = 127, .tm_mon = 2, .tm_mday = 28, .tm_hour = 2, .tm_isdst = -1};
    KEEL_CHECK_EQ(mktime(&twice) % 86400, 3600);
    KEEL_CHECK(twice.tm_hour == 2 && twice.tm_isdst == 0);
    KEEL_CHECK_EQ(mktime(&never) % 86400, 3600);
    KEEL_CHECK(never.tm_hour == 3 && never.tm_isdst == 1);
}

KEEL_TEST(each_task_has_its_own_results)
{
    static char memory[256];
    struct keel_tls *first = keel_tls_current(), *second = keel_tls_init(memory, sizeof memory);
    const struct tm *date = gmtime(&(time_t){0});
    const char *text = asctime(date);
    keel_tls_switch(second);
    KEEL_CHECK_STR(asctime(gmtime(&(time_t){86400})), "Fri Jan  2 00:00:00 1970\n");
    keel_tls_switch(first);
    KEEL_CHECK_EQ(date->tm_mday, 1);
    KEEL_CHECK_STR(text, "Thu Jan  1 00:00:00 1970\n");
}

KEEL_TEST(tzset_describes_the_zone)
{
    set_zone("TZ=:PST8PDT");
    tzset();
    KEEL_CHECK(_timezone == 8 * 3600 && _daylight);
    KEEL_CHECK_STR(tzname[1], "PDT");
    KEEL_CHECK_STR(ctime(&(time_t){1814400000}), "Wed Jun 30 17:00:00 2027\n");
}

KEEL_TEST(a_zone_in_another_form_is_utc)
{
    static char *const settings[] = {
        NULL,          "TZ=",           "TZ=Europe/Paris",         "TZ=<AAA",
        "TZ=AAA",      "TZ=AAA1:",      "TZ=AAA99999999999",       "TZ=AAA1B",
        "TZ=AAA1BBB,", "TZ=AAA1BBB,J1", "TZ=AAA1BBB,M3.0.0,M9.1.0"};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        set_zone(settings[i]);
        KEEL_CHECK_STR(ctime(&(time_t){0}), "Thu Jan  1 00:00:00 1970\n");
        KEEL_CHECK_STR(tzname[0], "GMT");
    }
}
