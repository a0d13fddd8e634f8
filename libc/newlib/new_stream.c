/* newlib has no lock on its list of FILEs, so two tasks could both take the same one. GNU ld is
 * given --wrap=__sfp, which is the function that takes it. */
#include <stdint.h>
#include <stdio.h>

FILE *__real___sfp(struct _reent *context);
int __cxa_guard_acquire(uint32_t *guard);
void __cxa_guard_abort(uint32_t *guard);

/* newlib never frees a FILE, so a test must not count a new one as a leak. In an image that has no
 * tests, the linker makes these calls no-ops. */
void __keel_test_pause_leak_count(void) __attribute__((weak));
void __keel_test_resume_leak_count(void) __attribute__((weak));

/* A local static's guard makes a second task wait, or with no port panics only if two do meet. */
FILE *__wrap___sfp(struct _reent *context)
{
    static uint32_t guard;
    __cxa_guard_acquire(&guard);
    __keel_test_pause_leak_count();
    FILE *stream = __real___sfp(context);
    __keel_test_resume_leak_count();
    __cxa_guard_abort(&guard);
    return stream;
}
