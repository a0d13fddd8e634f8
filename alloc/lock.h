/* The heap's lock, which the program may replace by either of two pairs of functions. */
#pragma once

#include <keel/heap.h>
#include <malloc.h>

#include "alloc/selection.h"
#include "libc/threads/core.h"

/* Second names for keel's own. They are 0 where the program has replaced the whole member. */
REPLACEABLE uint32_t __keel_heap_lock(void);
REPLACEABLE void __keel_heap_unlock(uint32_t state);
REPLACEABLE void __keel_malloc_lock(struct _reent *context);

/* --small has no use for the answer. */
INLINE bool lock_is_keels(void)
{
    return !KEEL_SMALL && IS_SAME(keel_heap_lock, __keel_heap_lock) &&
           IS_SAME(__malloc_lock, __keel_malloc_lock);
}

_Noreturn void __keel_heap_unprivileged(void);

/* Unprivileged code passes through port_mask with no effect. On ARM7 its `state` tells, since that
 * has the mode, whose low four bits are 0 only in User mode. */
INLINE bool mask_took_effect(uint32_t state)
{
#if __ARM_ARCH == 4
    return state << 28;
#else
    (void)state;
    return is_masked();
#endif
}

INLINE uint32_t mask_or_panic(void)
{
    uint32_t state = port_mask();
    if (UNLIKELY(!mask_took_effect(state))) {
        if (KEEL_SMALL) {
            PANIC(KEEL_PANIC_UNPRIVILEGED, NULL, 0, NULL);
        }
        __keel_heap_unprivileged();
    }
    return state;
}

/* The lock, inline if it `masks`: that is, if lock_is_keels has said so. */
INLINE uint32_t lock_by(bool masks)
{
    return !KEEL_SMALL && LIKELY(masks) ? mask_or_panic() : keel_heap_lock();
}

INLINE void unlock_by(bool masks, uint32_t state)
{
    if (!KEEL_SMALL && LIKELY(masks)) {
        port_restore(state);
    } else {
        keel_heap_unlock(state);
    }
}
