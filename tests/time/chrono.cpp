// flags: -Os -g -lstdc++_nano
// boards: each-library
/* Every clock of C and C++, on a hook that the test moves. */
#include <cerrno>
#include <chrono>
#include <ctime>
#include <initializer_list>
#include <keel/clock.h>
#include <keel/test.h>
#include <sys/time.h>

using namespace std::chrono;

static uint64_t now_us;

uint64_t keel_clock_us()
{
    return now_us;
}

template <typename Clock>
static int64_t reading()
{
    return duration_cast<microseconds>(Clock::now().time_since_epoch()).count();
}

KEEL_TEST(all_clocks_follow_the_hook)
{
    now_us = 5'000'000'123'456;
    time_t copy = 0;
    KEEL_CHECK(time(&copy) == 5'000'000 && copy == 5'000'000);
    KEEL_CHECK_EQ(clock(), 5'000'000 * CLOCKS_PER_SEC + 12);
    KEEL_CHECK_EQ(reading<steady_clock>(), 5'000'000'123'456);
    KEEL_CHECK_EQ(reading<system_clock>(), 5'000'000'123'456);
}

KEEL_TEST(setting_the_date_moves_only_the_date)
{
    for (time_t date : {time_t(5'000'000'000), time_t(7)}) {
        now_us = 60'000'000;
        timeval value = {date, 999'999};
        KEEL_CHECK_EQ(settimeofday(&value, nullptr), 0);
        now_us += 3;
        KEEL_CHECK(gettimeofday(&value, nullptr) == 0 && value.tv_usec == 2);
        KEEL_CHECK(value.tv_sec == date + 1 && time(nullptr) == date + 1);
        KEEL_CHECK_EQ(reading<system_clock>(), (date + 1) * 1'000'000 + 2);
        KEEL_CHECK_EQ(reading<steady_clock>(), 60'000'003);
        KEEL_CHECK_EQ(clock(), 60 * CLOCKS_PER_SEC);
    }
}

KEEL_TEST(a_date_out_of_range_is_refused)
{
    time_t before = time(nullptr);
    for (timeval date : {timeval{-1, 0}, {INT64_MAX, 0}, {9, -1}, {9, 1'000'000}}) {
        errno = 0;
        KEEL_CHECK(settimeofday(&date, nullptr) == -1 && errno == EINVAL);
    }
    KEEL_CHECK_EQ(time(nullptr), before);
}
