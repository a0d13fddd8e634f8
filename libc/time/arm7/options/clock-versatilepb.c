/* The system's 24 MHz counter and the real-time clock, which run from power-on. */
#include "libc/time/board_clock.h"

static struct counters read_counters(bool start)
{
    (void)start;
    return (struct counters){REGISTER(0x1000005c), REGISTER(0x101e8000), 24000000, 1};
}

REPLACEABLE uint64_t keel_clock_us(void)
{
    return time_from(read_counters);
}
