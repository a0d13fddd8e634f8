/* Holds a board's clock against the program's own timer, which counts TIMER_KHZ. */
// lint: -DTIMER_KHZ=1000
#include <keel/clock.h>
#include <keel/test.h>

#include "support/machine.h"

static volatile uint32_t periods;

#if __ARM_ARCH_PROFILE == 'M'
void SysTick_Handler(void)
{
    periods++;
}

static void start_timer(uint32_t milliseconds)
{
    SYST_RVR = TIMER_KHZ * milliseconds - 1;
    SYST_CSR = 7;
}

static void idle(void)
{
    __asm__ volatile("wfi");
}
#else
void IRQ_Handler(void)
{
    REGISTER(0x101e200c) = 1;
    periods++;
}

static void start_timer(uint32_t milliseconds)
{
    REGISTER(0x101e2000) = TIMER_KHZ * milliseconds;
    REGISTER(0x101e2008) = 0xe2;
    VIC_ENABLE = 1 << 4;
}

/* QEMU cannot put this core to sleep. */
static void idle(void) {}
#endif

static uint64_t time_after(uint32_t count)
{
    for (uint32_t start = periods; periods - start < count;) {
        idle();
    }
    return keel_clock_us();
}

KEEL_TEST(it_keeps_time_however_often_it_is_read)
{
    start_timer(20);
    uint64_t start = time_after(1), last = start;
    unsigned steps = 0;
    for (uint32_t first = periods; periods == first;) {
        uint64_t now = keel_clock_us();
        KEEL_CHECK(now >= last);
        steps += now > last;
        last = now;
    }
    KEEL_CHECK(steps > 100);
    KEEL_CHECK_NEAR((double)(last - start), 20e3, 200);
}

#if __ARM_ARCH_PROFILE == 'M'
/* QEMU drops timer interrupts while the core sleeps, so a short sleep is the measure here. */
KEEL_TEST(it_keeps_time_unread_for_longer_than_any_counter_takes_to_wrap)
{
    enum { PERIOD_MS = (1 << 24) / TIMER_KHZ, SHORT = 80 * 1000 / PERIOD_MS, TIMES = 60 };
    start_timer(PERIOD_MS);
    uint64_t start = time_after(1), middle = time_after(SHORT), end = time_after(TIMES * SHORT);
    KEEL_CHECK(middle - start > 75000000);
    KEEL_CHECK_NEAR((double)(end - middle), (double)(middle - start) * TIMES, 85e6);
}
#endif
