/* The ways from newlib's names into the heap. wrapped.h says why there are two. */
#pragma once

#include <malloc.h>

/* Second names for keel's _malloc_r and _free_r. */
void *__keel_malloc_r(struct _reent *context, size_t size);
void __keel_free_r(struct _reent *context, void *block);

/* malloc and free, or else the heap itself if they have just called the wrappers. */
void *__keel_malloc_for_newlib(size_t size);
void __keel_free_for_newlib(void *block);
