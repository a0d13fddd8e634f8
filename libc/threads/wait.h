#pragma once

#include <bits/keel_threads.h>
#include <keel/task.h>

#include "crt/runtime.h"

/* Waits while `*word` is `expected`, though perhaps not for long enough. It panics in a handler. */
void __keel_wait(const uint32_t *word, uint32_t expected, uint32_t microseconds);

INLINE bool has_stamp(const struct __keel_condition *condition, uint32_t stamp)
{
    return __atomic_load_n(&condition->__stamp, __ATOMIC_RELAXED) == stamp;
}
