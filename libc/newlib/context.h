/* The `struct _reent` in which newlib's macros and functions expect to find errno and the standard
 * streams. All tasks share one, unless their kernel points _impure_ptr at others. */
#pragma once

#include <stdbool.h>
#include <sys/reent.h>

#include "crt/runtime.h"

/* _impure_ptr and the shared context's first field, under a name that links no more than these. */
extern struct context_head {
    struct _reent *current;
    int shared_errno;
} __keel_reent_head;

INLINE bool context_is_shared(void)
{
    return (void *)__keel_reent_head.current == &__keel_reent_head.shared_errno;
}
