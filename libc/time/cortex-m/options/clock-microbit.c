/* QEMU gives TIMER1 and TIMER2 32 bits, as the chip does TIMER0. */
#include "libc/time/board_clock.h"

enum { TIMER1 = 0x40009000, TIMER2 = 0x4000a000, TIMER_HZ = 16000000, SLOWEST = 9 };

static uint32_t read_timer(uintptr_t timer, bool start, uint32_t prescaler)
{
    if (start) {
        REGISTER(timer + 0x508) = 3; /* 32 bits */
        REGISTER(timer + 0x510) = prescaler;
        REGISTER(timer + 0x000) = 1; /* run */
    }
    REGISTER(timer + 0x040) = 1; /* capture */
    return REGISTER(timer + 0x540);
}

static struct counters read_counters(bool start)
{
    return (struct counters){read_timer(TIMER1, start, 0), read_timer(TIMER2, start, SLOWEST),
                             TIMER_HZ, TIMER_HZ >> SLOWEST};
}

REPLACEABLE uint64_t keel_clock_us(void)
{
    return time_from(read_counters);
}
