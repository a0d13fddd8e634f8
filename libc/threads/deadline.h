/* A deadline is a reading of keel_clock_us. */
#pragma once

#include <keel/clock.h>
#include <keel/task.h>

#include "crt/runtime.h"

/* The microseconds to wait for next, or 0 once the deadline has come. */
INLINE uint32_t time_left(uint64_t deadline)
{
    uint64_t now = keel_clock_us();
    return now >= deadline              ? 0
           : deadline - now < INT32_MAX ? (uint32_t)(deadline - now)
                                        : INT32_MAX;
}

/* Waits while `*word` is `expected`, though perhaps not for long enough. */
void __keel_wait(const uint32_t *word, uint32_t expected, uint32_t microseconds);

void __keel_sleep_until(uint64_t deadline);
