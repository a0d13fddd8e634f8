/* std::this_thread, and the deadlines of timed waits. */
#include <bits/keel_threads.h>
#include <sys/time.h>

#include "abi/tls.h"
#include "libc/threads/deadline.h"

void __keel_wait(const uint32_t *word, uint32_t expected, uint32_t microseconds)
{
    if (port_handler()) {
        PANIC(KEEL_PANIC_MISUSE, "a handler cannot sleep or wait", word, CALLER);
    }
    keel_kernel_wait(word, expected, microseconds, NULL);
}

void __keel_sleep_until(uint64_t deadline)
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
    __keel_sleep_until(keel_clock_us() + microseconds_of(seconds, (int32_t)nanoseconds));
}

uintptr_t __keel_thread_id(void)
{
    require_own_state(CALLER);
    return (uintptr_t)running_tls();
}

/* The shortest sleep, since a thread that spins may be waiting for one of lower priority. */
void __keel_thread_yield(void)
{
    const uint32_t unchanging = 0;
    if (__keel_running.task && !port_handler()) {
        keel_kernel_wait(&unchanging, unchanging, 0, NULL);
    }
}
