/* libstdc++'s configuration, with threads. The toolchain builds it with none, but what locks or
 * counts references is nearly all in the headers, and reaches keel through <bits/gthr-default.h>.
 */
#include_next <bits/c++config.h>

#ifndef _GLIBCXX_HAS_GTHREADS
#define _GLIBCXX_HAS_GTHREADS    1
#define _GLIBCXX_USE_SCHED_YIELD 1

/* Where the core has no atomic instructions, the calls are keel's. */
#define _GLIBCXX_ATOMIC_BUILTINS         1
#define _GLIBCXX_HAVE_ATOMIC_LOCK_POLICY 1

/* Timeouts then follow steady_clock, whatever happens to the date. */
#define _GLIBCXX_USE_PTHREAD_COND_CLOCKWAIT  1
#define _GLIBCXX_USE_PTHREAD_MUTEX_CLOCKLOCK 1
#endif
