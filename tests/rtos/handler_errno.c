// A call that fails in a handler leaves the errno of the code that it interrupted alone.
// boards: each-library
#include <errno.h>
#include <keel/test.h>

#include "support/machine.h"

static volatile int seen_in_handler, seen_in_nested;

static void fail_with_range(void)
{
    errno = 0;
    (void)strtol("99999999999", NULL, 10);
}

static void nested(void)
{
    (void)strtol("1", NULL, 99);
    seen_in_nested = errno;
}

#if __ARM_ARCH_PROFILE == 'M'
void PendSV_Handler(void)
{
    nested();
}

static void raise_nested(void)
{
    REGISTER(0xe000e404) = 0x80 << 8;
    REGISTER(0xe000ed20) = 0x40 << 16;
    ICSR = 1 << 28;
    barrier();
}
#else
void FIQ_Handler(void)
{
    VIC_CLEAR = 1 << 6;
    nested();
}

static void raise_nested(void)
{
    VIC_FIQ_SELECT = VIC_ENABLE = VIC_RAISE = 1 << 6;
    while (!seen_in_nested) {
    }
}
#endif

void INTERRUPT_HANDLER(void)
{
    clear_interrupt();
    fail_with_range();
    raise_nested();
    seen_in_handler = errno;
}

KEEL_TEST(each_level_of_interrupt_has_its_own_errno)
{
    raise_nested();
    seen_in_nested = 0;
    errno = EDOM;
    raise_interrupt();
    KEEL_CHECK_EQ(seen_in_nested, EINVAL);
    KEEL_CHECK_EQ(seen_in_handler, ERANGE);
    KEEL_CHECK_EQ(errno, EDOM);
}
