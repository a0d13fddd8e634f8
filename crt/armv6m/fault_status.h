/* ARMv6-M and ARMv8-M baseline say nothing about a fault. */
#pragma once

#include "crt/panic.h"
#include "scb.h"

extern const uint32_t __ram_end[];

INLINE uint32_t fault_status(void)
{
    return 0;
}

INLINE bool stacking_failed(uint32_t status)
{
    return status;
}

/* A bad read here would lock the core up, so only the main RAM is trusted. */
INLINE bool frame_is_whole(const uint32_t *frame, uint32_t status)
{
    (void)status;
    return frame >= __stack_bottom && (uintptr_t)frame <= (uintptr_t)__ram_end - 32;
}

INLINE bool divided_by_zero(uint32_t status)
{
    return status;
}

INLINE uint32_t fault_address(uint32_t status)
{
    return status;
}

INLINE void fault_record_status(struct keel_crash *crash, uint32_t status)
{
    (void)crash;
    (void)status;
}
