/* How a part ends a panic: it resets, unless it cannot even start. */
#include <keel/start.h>
#include <stdlib.h>

#include "crt/panic.h"

enum { FAILED_STARTS_LIMIT = 3 };

/* COUNT_TAG plus the count, from a panic until the next start. Anything else counts as none. */
#define COUNT_TAG 0x6b655300U
/* Two words, since RAM with 64-bit ECC holds back a narrower store, and a reset then loses it. */
static __attribute__((section(".noinit.keel.starts"))) volatile uint64_t carried;
static uint32_t failed_starts;

INLINE _Noreturn void idle(void)
{
    for (;;) {
        port_idle();
    }
}

void __keel_begin_start(void)
{
    uint32_t count = (uint32_t)carried - COUNT_TAG;
    /* Cleared even to stay stopped, so that the reset button or new firmware gets a fresh try. */
    carried = 0;
    __keel_write_back();
    if (count == FAILED_STARTS_LIMIT) {
        idle();
    }
    failed_starts = count < FAILED_STARTS_LIMIT ? count : 0;
}

void __keel_finish_start(void)
{
    /* One more makes 0: a panic from here on is no failed start. */
    failed_starts = UINT32_MAX;
}

REPLACEABLE void __keel_stop(void)
{
    carried = COUNT_TAG + failed_starts + 1;
    keel_reset();
}
