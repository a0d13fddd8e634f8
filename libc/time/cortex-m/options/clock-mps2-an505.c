#include "libc/time/cortex-m/mps_clock.h"

static struct counters read_counters(bool start)
{
    (void)start;
    return fpga_counters(0x50302000, 20000000);
}

REPLACEABLE uint64_t keel_clock_us(void)
{
    return time_from(read_counters);
}
