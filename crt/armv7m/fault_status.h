/* What ARMv7-M and ARMv8-M mainline say about a fault. */
#pragma once

#include "crt/panic.h"
#include "scb.h"

enum { MSTKERR = 1 << 4, MMARVALID = 1 << 7, STKERR = 1 << 12, BFARVALID = 1 << 15 };
enum { DIVBYZERO = 1 << 25 };

INLINE volatile uint32_t *scb(unsigned offset)
{
    return (volatile uint32_t *)OPAQUE((void *)SCB) + offset / 4;
}

INLINE uint32_t fault_status(void)
{
    return *scb(CFSR);
}

INLINE bool stacking_failed(uint32_t status)
{
    return status & (MSTKERR | STKERR | CFSR_STKOF);
}

INLINE bool divided_by_zero(uint32_t status)
{
    return status & DIVBYZERO;
}

INLINE bool frame_is_at_task_limit(const uint32_t *frame, uint32_t status)
{
    if (!(status & CFSR_STKOF)) {
        return false;
    }
    /* mrs r0, psplim: by value, to keep this object ARMv7-M. */
    register const uint32_t *limit __asm__("r0");
    __asm__ volatile(".inst.w 0xf3ef800b" : "=r"(limit));
    return frame == limit;
}

INLINE bool frame_is_whole(const uint32_t *frame, uint32_t status)
{
    /* At a stack limit, the core stacks the frame only if all of it fits. */
    return !(status & (MSTKERR | STKERR)) && frame != __stack_bottom &&
           !frame_is_at_task_limit(frame, status);
}

INLINE uint32_t fault_address(uint32_t status)
{
    return status & MMARVALID ? *scb(MMFAR) : status & BFARVALID ? *scb(BFAR) : 0;
}

INLINE void fault_record_status(struct keel_crash *crash, uint32_t status)
{
    crash->cfsr = status;
    crash->hfsr = *scb(HFSR);
}
