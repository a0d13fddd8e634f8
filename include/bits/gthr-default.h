/* The layer between libstdc++'s headers and a system's threads. Its functions return 0 on success.
 * Tasks are the kernel's to create, so there is no std::thread. */
#ifndef KEEL_BITS_GTHR_DEFAULT_H
#define KEEL_BITS_GTHR_DEFAULT_H

#include <bits/keel_threads.h>

/* Nearly every C++ header includes this one, so it does without <time.h> and that header's names.
 */
#include <sys/_timespec.h>
typedef __clockid_t clockid_t;

#define __GTHREADS         1
#define __GTHREADS_CXX0X   1
#define __GTHREAD_HAS_COND 1

#define __GTHREAD_ONCE_INIT 0
#define __GTHREAD_MUTEX_INIT                                                                       \
    {                                                                                              \
        0                                                                                          \
    }
#define __GTHREAD_RECURSIVE_MUTEX_INIT                                                             \
    {                                                                                              \
        {0}, 0                                                                                     \
    }
#define __GTHREAD_COND_INIT_FUNCTION __keel_condition_init

/* The headers name steady_clock by this. */
#ifndef CLOCK_MONOTONIC
#define CLOCK_MONOTONIC ((clockid_t)4)
#endif

typedef uintptr_t __gthread_t;
typedef int __gthread_once_t, __gthread_key_t;
typedef __keel_mutex __gthread_mutex_t;
typedef __keel_recursive_mutex __gthread_recursive_mutex_t;
typedef __keel_condition __gthread_cond_t;
typedef timespec __gthread_time_t;

/* clang-format off */
inline int __gthread_active_p() { return 1; }
inline __gthread_t __gthread_self() { return __keel_thread_id(); }
inline int __gthread_equal(__gthread_t __a, __gthread_t __b) { return __a == __b; }
inline int __gthread_yield() { return __keel_thread_yield(), 0; }

inline int __gthread_mutex_destroy(__keel_mutex *) { return 0; }
inline int __gthread_mutex_lock(__keel_mutex *__m) { return __keel_mutex_lock(__m), 0; }
inline int __gthread_mutex_trylock(__keel_mutex *__m) { return !__keel_mutex_try(__m); }
inline int __gthread_mutex_unlock(__keel_mutex *__m) { return __keel_mutex_unlock(__m), 0; }

inline int __gthread_cond_destroy(__keel_condition *) { return 0; }
inline int __gthread_cond_signal(__keel_condition *__c) { return __keel_condition_notify(__c), 0; }
inline int __gthread_cond_broadcast(__keel_condition *__c) { return __gthread_cond_signal(__c); }

inline int __gthread_recursive_mutex_destroy(__keel_recursive_mutex *) { return 0; }
/* clang-format on */

inline int __gthread_mutex_timedlock(__keel_mutex *__m, const timespec *__date)
{
    return !__keel_mutex_lock_until(__m, __keel_date_deadline(__date));
}

inline int pthread_mutex_clocklock(__keel_mutex *__m, clockid_t, const timespec *__time)
{
    return !__keel_mutex_lock_until(__m, __keel_steady_deadline(__time));
}

inline int __gthread_recursive_mutex_lock(__keel_recursive_mutex *__m)
{
    return !__keel_mutex_reenter(__m) && __gthread_mutex_lock(&__m->__outermost);
}

inline int __gthread_recursive_mutex_trylock(__keel_recursive_mutex *__m)
{
    return !__keel_mutex_reenter(__m) && __gthread_mutex_trylock(&__m->__outermost);
}

inline int __gthread_recursive_mutex_timedlock(__keel_recursive_mutex *__m, const timespec *__date)
{
    return !__keel_mutex_reenter(__m) && __gthread_mutex_timedlock(&__m->__outermost, __date);
}

inline int pthread_mutex_clocklock(__keel_recursive_mutex *__m, clockid_t __clock,
                                   const timespec *__time)
{
    return !__keel_mutex_reenter(__m) &&
           pthread_mutex_clocklock(&__m->__outermost, __clock, __time);
}

inline int __gthread_recursive_mutex_unlock(__keel_recursive_mutex *__m)
{
    return __keel_mutex_leave(__m), 0;
}

inline int __gthread_cond_wait(__keel_condition *__c, __keel_mutex *__m)
{
    return __keel_condition_wait(__c, __m), 0;
}

/* The headers name these in code that nothing uses. */
int __gthread_once(__gthread_once_t *, void (*)());
int __gthread_cond_wait_recursive(__keel_condition *, __keel_recursive_mutex *);

/* The headers read the clock to learn whether these two timed out. */
inline int __gthread_cond_timedwait(__keel_condition *__c, __keel_mutex *__m,
                                    const timespec *__date)
{
    return __keel_condition_wait_until(__c, __m, __keel_date_deadline(__date)), 0;
}

inline int pthread_cond_clockwait(__keel_condition *__c, __keel_mutex *__m, clockid_t,
                                  const timespec *__time)
{
    return __keel_condition_wait_until(__c, __m, __keel_steady_deadline(__time)), 0;
}
#endif
