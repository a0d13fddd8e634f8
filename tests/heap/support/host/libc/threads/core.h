/* Stands in for libc/threads/core.h, and for what newlib's <malloc.h> has beyond the host's. */
#pragma once

#include <stdbool.h>

#include "crt/runtime.h"

extern bool host_unprivileged;
#define is_masked() (!host_unprivileged)

struct _reent;
void __malloc_lock(struct _reent *context);
void __malloc_unlock(struct _reent *context);
void *_malloc_r(struct _reent *context, size_t size);
void _free_r(struct _reent *context, void *block);
