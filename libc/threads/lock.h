/* A lock in one word, for mutexes and the guards of local statics. It needs no set-up and no
 * memory, and calls the kernel only when two tasks meet. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Any other value is the holder, with LOCK_AWAITED set if a task may be waiting. */
enum { LOCK_FREE, LOCK_RETIRED = 1, LOCK_AWAITED = 2 };

bool __keel_lock_try(uint32_t *lock);

bool __keel_lock_is_mine(const uint32_t *lock);

/* Waits for the holder to release the lock, though perhaps not for long enough. Returns false at
 * once if the holder cannot run while the caller waits. */
bool __keel_lock_await(uint32_t *lock, uint32_t microseconds);

/* `state` is LOCK_FREE or LOCK_RETIRED. */
void __keel_lock_release(uint32_t *lock, uint32_t state);
