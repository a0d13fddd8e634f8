/* The counters of Arm's MPS2 and MPS3 boards, which run from reset. */
#pragma once

#include "libc/time/board_clock.h"

INLINE struct counters fpga_counters(uintptr_t fpga, uint32_t hz)
{
    return (struct counters){REGISTER(fpga + 0x18), REGISTER(fpga + 0x10), hz, 1};
}
