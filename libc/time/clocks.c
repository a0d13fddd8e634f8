/* The C library's clocks, on keel_clock_us. A program may define newlib's _gettimeofday and _times
 * instead. */
#define _DEFAULT_SOURCE
#include <errno.h>
#include <keel/clock.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>

#include "crt/runtime.h"

enum { MICROSECONDS = 1000000 };

/* In microseconds since 1970. */
static uint64_t date_at_start;

REPLACEABLE int _gettimeofday(struct timeval *now, void *zone)
{
    (void)zone;
    uint32_t mask = port_mask();
    uint64_t start = date_at_start;
    port_restore(mask);
    uint64_t date = start + keel_clock_us();
    if (now) {
        *now = (struct timeval){(time_t)(date / MICROSECONDS), (suseconds_t)(date % MICROSECONDS)};
    }
    return 0;
}

REPLACEABLE int gettimeofday(struct timeval *restrict now, void *restrict zone)
{
    return _gettimeofday(now, zone);
}

REPLACEABLE int settimeofday(const struct timeval *now, const struct timezone *zone)
{
    (void)zone;
    if (!now) {
        return 0;
    }
    if (now->tv_sec < 0 || now->tv_sec >= INT64_MAX / MICROSECONDS || now->tv_usec < 0 ||
        now->tv_usec >= MICROSECONDS) {
        errno = EINVAL;
        return -1;
    }
    uint64_t start = (uint64_t)(now->tv_sec * MICROSECONDS + now->tv_usec) - keel_clock_us();
    uint32_t mask = port_mask();
    date_at_start = start;
    port_restore(mask);
    return 0;
}

REPLACEABLE time_t time(time_t *copy)
{
    struct timeval now;
    time_t seconds = _gettimeofday(&now, NULL) < 0 ? -1 : now.tv_sec;
    if (copy) {
        *copy = seconds;
    }
    return seconds;
}

REPLACEABLE clock_t _times(struct tms *spent)
{
    clock_t ticks = (clock_t)(keel_clock_us() / (MICROSECONDS / CLOCKS_PER_SEC));
    *spent = (struct tms){.tms_utime = ticks};
    return ticks;
}

REPLACEABLE clock_t clock(void)
{
    struct tms spent;
    if (_times(&spent) == (clock_t)-1) {
        return (clock_t)-1;
    }
    return spent.tms_utime + spent.tms_stime + spent.tms_cutime + spent.tms_cstime;
}

/* A std::chrono::time_point. libstdc++'s steady_clock would follow the date. */
struct time_point {
    int64_t nanoseconds;
};
struct time_point steady_now(void) __asm__("_ZNSt6chrono3_V212steady_clock3nowEv");
struct time_point system_now(void) __asm__("_ZNSt6chrono3_V212system_clock3nowEv");

REPLACEABLE struct time_point steady_now(void)
{
    return (struct time_point){(int64_t)(keel_clock_us() * 1000)};
}

REPLACEABLE struct time_point system_now(void)
{
    struct timeval now = {0};
    _gettimeofday(&now, NULL);
    uint64_t date = (uint64_t)now.tv_sec * MICROSECONDS + (uint64_t)now.tv_usec;
    return (struct time_point){(int64_t)(date * 1000)};
}
