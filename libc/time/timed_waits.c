/* The C++ library's sleeps and timeouts. A deadline is a reading of keel_clock_us. */
#include <keel/clock.h>
#include <sys/time.h>

#include "libc/threads/lock.h"
#include "libc/threads/wait.h"

/* The microseconds to wait for next, or 0 once the deadline has come. */
static uint32_t time_left(uint64_t deadline)
{
    uint64_t now = keel_clock_us();
    if (now >= deadline) {
        return 0;
    }
    return deadline - now < INT32_MAX ? (uint32_t)(deadline - now) : INT32_MAX;
}

static void sleep_until(uint64_t deadline)
{
    const uint32_t unchanging = 0;
    for (uint32_t left; (left = time_left(deadline));) {
        __keel_wait(&unchanging, unchanging, left);
    }
}

/* Rounds up, and treats hundreds of thousands of years as never. */
static uint64_t microseconds_of(int64_t seconds, int32_t nanoseconds)
{
    if (seconds < 0 || nanoseconds < 0) {
        return 0;
    }
    return seconds >> 42 ? INT64_MAX
                         : (uint64_t)seconds * 1000000 + ((uint32_t)nanoseconds + 999) / 1000;
}

uint64_t __keel_steady_deadline(const struct timespec *time)
{
    return microseconds_of(time->tv_sec, time->tv_nsec);
}

uint64_t __keel_date_deadline(const struct timespec *date)
{
    struct timeval today;
    gettimeofday(&today, NULL);
    uint64_t now = microseconds_of(today.tv_sec, today.tv_usec * 1000);
    uint64_t then = microseconds_of(date->tv_sec, date->tv_nsec);
    return then > now ? keel_clock_us() + (then - now) : 0;
}

/* std::this_thread::__sleep_for(seconds, nanoseconds) */
REPLACEABLE void sleep_for(int64_t seconds, int64_t nanoseconds) __asm__(
    "_ZNSt11this_thread11__sleep_forENSt6chrono8durationIxSt5ratioILx1ELx1EEEENS1_IxS2_"
    "ILx1ELx1000000000EEEE");

void sleep_for(int64_t seconds, int64_t nanoseconds)
{
    sleep_until(keel_clock_us() + microseconds_of(seconds, (int32_t)nanoseconds));
}

bool __keel_mutex_lock_until(struct __keel_mutex *mutex, uint64_t deadline)
{
    while (!__keel_lock_try(&mutex->__lock)) {
        uint32_t left = time_left(deadline);
        if (!left) {
            return false;
        }
        if (!__keel_lock_await(&mutex->__lock, left)) {
            sleep_until(deadline);
        }
    }
    return true;
}

void __keel_condition_wait_until(struct __keel_condition *condition, struct __keel_mutex *mutex,
                                 uint64_t deadline)
{
    uint32_t stamp = condition->__stamp;
    __keel_mutex_unlock(mutex);
    for (uint32_t left; has_stamp(condition, stamp) && (left = time_left(deadline));) {
        __keel_wait(&condition->__stamp, stamp, left);
    }
    __keel_mutex_lock(mutex);
}
