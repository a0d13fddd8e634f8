/* A clock from two of a board's counters, as QEMU emulates them. It needs no interrupt, and may go
 * unread for any time: the coarse counter tells how often the fine one has wrapped meanwhile. */
#pragma once

#include <keel/clock.h>
#include <stdbool.h>

#include "crt/runtime.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))

/* Both count up and wrap at 32 bits. */
struct counters {
    uint32_t fine, coarse;
    uint32_t fine_hz, coarse_hz;
};

/* `read` runs with interrupts masked, and is told if it is to start the counters first. */
INLINE uint64_t time_from(struct counters (*read)(bool start))
{
    static struct {
        uint64_t microseconds, remainder;
        uint32_t fine, coarse;
        bool started;
    } last;
    uint32_t mask = port_mask();
    struct counters now = read(!last.started);
    if (last.started) {
        uint64_t ticks = (uint64_t)(now.coarse - last.coarse) * (now.fine_hz / now.coarse_hz);
        int64_t exact = (int64_t)ticks + (int32_t)(now.fine - last.fine - (uint32_t)ticks);
        /* A program that takes a timer over spoils the count, but cannot turn it back. */
        ticks = exact > 0 ? (uint64_t)exact : 0;
        uint64_t scaled = ticks * 1000 + last.remainder;
        last.microseconds += scaled / (now.fine_hz / 1000);
        last.remainder = scaled % (now.fine_hz / 1000);
    }
    last.fine = now.fine;
    last.coarse = now.coarse;
    last.started = true;
    uint64_t microseconds = last.microseconds;
    port_restore(mask);
    return microseconds;
}
