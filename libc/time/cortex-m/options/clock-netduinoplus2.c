/* QEMU clocks these timers at 1 GHz, and gives each 32 bits. */
#include "libc/time/board_clock.h"

enum { TIM4 = 0x40000800, TIM5 = 0x40000c00, TIMER_HZ = 1000000000 };
enum { FINE_HZ = 1000000, COARSE_HZ = 20000 };

static uint32_t read_timer(uintptr_t timer, bool start, uint32_t hz)
{
    if (start) {
        REGISTER(timer + 0x28) = TIMER_HZ / hz - 1;
    }
    return REGISTER(timer + 0x24);
}

static struct counters read_counters(bool start)
{
    return (struct counters){read_timer(TIM5, start, FINE_HZ), read_timer(TIM4, start, COARSE_HZ),
                             FINE_HZ, COARSE_HZ};
}

REPLACEABLE uint64_t keel_clock_us(void)
{
    return time_from(read_counters);
}
