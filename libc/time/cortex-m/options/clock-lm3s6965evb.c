/* QEMU's general-purpose timers can be read only as clocks of whole seconds, so the fine counter is
 * the watchdog's. It resets nothing unless it is told to. */
#include "libc/time/board_clock.h"

#define WATCHDOG(offset) REGISTER(0x40000000 + (offset))
#define TIMER3(offset)   REGISTER(0x40033000 + (offset))
#define RCC              REGISTER(0x400fe060)
#define RCC2             REGISTER(0x400fe070)

static uint32_t core_hz(void)
{
    return 200000000 / ((RCC2 >> 31 ? RCC2 >> 23 & 0x3f : RCC >> 23 & 0xf) + 1);
}

static void wind_watchdog(void)
{
    WATCHDOG(0x00) = UINT32_MAX;
    WATCHDOG(0x0c) = 1; /* forget that it ran out */
}

static struct counters read_counters(bool start)
{
    static uint32_t ticks_when_wound, seconds_when_wound;
    if (start) {
        wind_watchdog();
        WATCHDOG(0x08) = 1;        /* run */
        TIMER3(0x00) = 1;          /* count seconds */
        TIMER3(0x30) = UINT32_MAX; /* up to this */
        TIMER3(0x0c) = 1;          /* run */
    }
    uint32_t hz = core_hz(), seconds = TIMER3(0x48), left = WATCHDOG(0x04);
    /* It stops when it has run out twice, and then only the seconds are known. */
    bool ran_out = WATCHDOG(0x10), stopped = ran_out && !left;
    uint32_t ticks = ticks_when_wound + (stopped ? (seconds - seconds_when_wound) * hz : ~left);
    if (ran_out) {
        wind_watchdog();
        ticks_when_wound = ticks;
        seconds_when_wound = seconds;
    }
    return (struct counters){ticks, seconds, hz, 1};
}

REPLACEABLE uint64_t keel_clock_us(void)
{
    return time_from(read_counters);
}
