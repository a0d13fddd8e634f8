/* The library calls behind atomics. With one core, masking interrupts gives every memory order, so
 * the trailing arguments that name one are not declared. Masking also mixes with inline LDREX and
 * STREX, since an exception makes a pending STREX fail. */
#pragma once

#include <stdbool.h>

#include "libc/threads/core.h"

_Noreturn void __keel_atomic_unprivileged(const void *pc);

/* port_mask, which unprivileged code would otherwise pass through with no effect. */
INLINE uint32_t atomic_begin(void)
{
    uint32_t mask = port_mask();
    if (UNLIKELY(!is_masked())) {
        __keel_atomic_unprivileged(CALLER);
    }
    return mask;
}

/* The compiler knows these names as built-ins, so each is given as an assembler name. */
#define DEFINE(result, name, ...)                                                                  \
    REPLACEABLE result keel##name(__VA_ARGS__) __asm__(#name);                                     \
    result keel##name(__VA_ARGS__)
#define SAME(name, as) REPLACEABLE __typeof__(keel##as) keel##name __asm__(#name) ALIAS(as);
