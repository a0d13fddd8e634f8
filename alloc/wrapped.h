/* newlib's malloc and free call _malloc_r and _free_r, so that --wrap on those sees every call.
 * keel's call them only if they are wrapped, which shows in a name that no longer leads to keel's.
 */
#pragma once

#include <malloc.h>

#include "alloc/newlib.h"
#include "alloc/selection.h"
#include "crt/runtime.h"

#pragma weak _malloc_r
#pragma weak _free_r
#pragma weak __keel_malloc_r
#pragma weak __keel_free_r

INLINE bool malloc_r_is_wrapped(void)
{
    return !IS_SAME(_malloc_r, __keel_malloc_r);
}

INLINE bool free_r_is_wrapped(void)
{
    return !IS_SAME(_free_r, __keel_free_r);
}
