/* What the forms of operator new share. */
#pragma once

#include <malloc.h>
#include <new>

#include "crt/runtime.h"

/* Second names for keel's plain forms, which tell whether the program has replaced them. */
extern "C" {
__attribute__((malloc, alloc_size(1))) void *__keel_new(size_t size);
__attribute__((malloc, alloc_size(1))) void *__keel_new_aligned(size_t size,
                                                                std::align_val_t alignment);
void *__keel_new_array(size_t size);
void *__keel_new_array_aligned(size_t size, std::align_val_t alignment);

/* Returns whether there was a handler to call. It is linked only with std::set_new_handler. */
REPLACEABLE bool __keel_call_new_handler();
}

template <typename... Alignment>
INLINE void *allocate(size_t size, Alignment... alignment)
{
    void *block;
    do {
        if constexpr (sizeof...(alignment)) {
            block = memalign(static_cast<size_t>(alignment)..., size);
        } else {
            block = malloc(size);
        }
    } while (UNLIKELY(!block) && __keel_call_new_handler && __keel_call_new_handler());
    return block;
}

INLINE void *or_panic(void *block, size_t size, const void *caller)
{
    if (UNLIKELY(!block)) {
        PANIC(KEEL_PANIC_OUT_OF_MEMORY, nullptr, size, caller);
    }
    return block;
}
