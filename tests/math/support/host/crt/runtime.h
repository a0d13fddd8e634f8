/* Stands in for crt/runtime.h, so that libc/math builds for the host. */
#pragma once

#define KEEL_SMALL 0
#define REPLACEABLE
#define ALIAS(name) __attribute__((alias(#name)))
#define INLINE      static inline __attribute__((always_inline))
#define LIKELY(x)   __builtin_expect(!!(x), 1)
#define UNLIKELY(x) __builtin_expect(!!(x), 0)
