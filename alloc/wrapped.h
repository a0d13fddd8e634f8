/* newlib's malloc and free call _malloc_r and _free_r, so that --wrap on those sees every call.
 * keel's call them only if they are wrapped. */
#pragma once

#include <malloc.h>

#include "crt/runtime.h"

/* The linker defines each only under --wrap. */
REPLACEABLE void *__real__malloc_r(struct _reent *context, size_t size);
REPLACEABLE void __real__free_r(struct _reent *context, void *block);

/* malloc and free, or else the heap itself if those are what called the wrappers. */
void *__keel_malloc_for_newlib(size_t size);
void __keel_free_for_newlib(void *block);
