/* The guards of local statics. Whoever finds an initialiser under way has interrupted it or been
 * called by it, so waiting could never end. */
#include <stddef.h>

#include "abi/atomic.h"

enum { BUILT = 1, ENTERED = 2 };

#ifdef __thumb2__
#define TAIL_CALLS true
#else
#define TAIL_CALLS false
#endif

/* One section keeps the two functions within reach of a short branch. */
#define TOGETHER __attribute__((section(".text.__cxa_guard_acquire")))

/* Marks the guard as entered, and returns it as it was. */
INLINE uint32_t mark(uint32_t *guard)
{
    if (__GCC_ATOMIC_INT_LOCK_FREE == 2) {
        return __atomic_fetch_or(guard, ENTERED, __ATOMIC_RELAXED);
    }
    uint32_t mask = atomic_begin(), before = *guard;
    *guard = before | ENTERED;
    port_restore(mask);
    return before;
}

/* A tail call to this keeps the caller's address, and spares a first call the saving of registers.
 */
__attribute__((noipa)) static int refuse(const uint32_t *guard)
{
    PANIC(KEEL_PANIC_RECURSIVE_INIT, NULL, guard, CALLER);
}

TOGETHER __attribute__((used)) static int enter(uint32_t *guard)
{
    uint32_t before = mark(guard);
    if (UNLIKELY(before == ENTERED)) {
        if (TAIL_CALLS && !KEEL_SMALL) {
            return refuse(guard);
        }
        PANIC(KEEL_PANIC_RECURSIVE_INIT, NULL, guard, CALLER);
    }
    return !(before & BUILT);
}

#if KEEL_SMALL || defined __thumb2__
REPLACEABLE int __cxa_guard_acquire(uint32_t *guard) ALIAS(enter);
#else
/* For ARMv6-M and ARM7, GCC has no inline test of BUILT and comes here on every pass.
 * Not C: in Thumb-1 that would save registers first, at twice the cost. */
TOGETHER REPLACEABLE __attribute__((naked)) int __cxa_guard_acquire(__attribute__((unused))
                                                                    uint32_t *guard)
{
    __asm__(".syntax unified\n"
            "   ldr     r1, [r0]\n"
            "   lsrs    r1, #1\n"
            "   bcc     enter\n"
            "   movs    r0, #0\n"
            "   bx      lr");
}
#endif

REPLACEABLE void __cxa_guard_release(uint32_t *guard)
{
    *guard = BUILT;
}

REPLACEABLE void __cxa_guard_abort(uint32_t *guard)
{
    *guard = 0;
}
