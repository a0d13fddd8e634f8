/* What the C++ library's locks and waits call in the runtime. A deadline is a reading of
 * keel_clock_us. */
#ifndef KEEL_BITS_THREADS_H
#define KEEL_BITS_THREADS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct timespec;

struct __keel_mutex {
    uint32_t __lock;
};

struct __keel_recursive_mutex {
    struct __keel_mutex __outermost;
    uint32_t __depth; /* the locks after the first */
};

struct __keel_condition {
    uint32_t __stamp;
};

bool __keel_mutex_try(struct __keel_mutex *);
void __keel_mutex_lock(struct __keel_mutex *);
bool __keel_mutex_lock_until(struct __keel_mutex *, uint64_t);
void __keel_mutex_unlock(struct __keel_mutex *);

/* Locks the mutex once more if the caller holds it, and returns whether it did. */
bool __keel_mutex_reenter(struct __keel_recursive_mutex *);
void __keel_mutex_leave(struct __keel_recursive_mutex *);

struct __keel_condition *__keel_condition_init(struct __keel_condition *);
void __keel_condition_notify(struct __keel_condition *);
void __keel_condition_wait(struct __keel_condition *, struct __keel_mutex *);
void __keel_condition_wait_until(struct __keel_condition *, struct __keel_mutex *, uint64_t);

uint64_t __keel_steady_deadline(const struct timespec *);
uint64_t __keel_date_deadline(const struct timespec *);

uintptr_t __keel_thread_id(void);
void __keel_thread_yield(void);

#ifdef __cplusplus
}
#endif
#endif
