/* QEMU emulates no timer of this board but SysTick, which is the program's. So this clock alone is
 * the host's. */
#include <keel/clock.h>

#include "crt/runtime.h"

enum { HOST_ELAPSED = 0x30 }; /* in nanoseconds, under QEMU */

REPLACEABLE uint64_t keel_clock_us(void)
{
    uint64_t nanoseconds = 0;
    port_semihost(HOST_ELAPSED, &nanoseconds);
    return nanoseconds / 1000;
}
