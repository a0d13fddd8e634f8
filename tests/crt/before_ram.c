// boards: each-library mps2-an386
/* The hooks run in order, before start-up has written to RAM. keel-run fills that with garbage. */
#include <keel/start.h>
#include <keel/test.h>
#include <stdint.h>

static volatile uint32_t initialised = 0x12345678, cleared;

__attribute__((section(".noinit"))) static volatile struct {
    uint32_t order, initialised, cleared;
} seen;

void ExitRun0Mode(void)
{
    seen.order = 1;
}

void keel_before_ram(void)
{
    /* Floating point must work already. */
    volatile float ten = 10;
    seen.order = seen.order * (uint32_t)(ten * ten) + 2;
    seen.initialised = initialised;
    seen.cleared = cleared;
    initialised = cleared = 1;
}

void SystemInit(void)
{
    seen.order = seen.order * 100 + 3;
}

KEEL_TEST(hooks_run_in_order_and_the_first_two_before_variables_are_set)
{
    KEEL_CHECK(seen.order == 10203);
    KEEL_CHECK(seen.initialised != 0x12345678 && seen.cleared != 0);
    KEEL_CHECK(initialised == 0x12345678 && cleared == 0);
}
