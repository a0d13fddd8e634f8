/* Records where a program is by the return addresses on its stack, as crt/report.h packs them.
 * Those, with their places, are all that unwinding reads, and they reach ten times as far as a
 * copy of the stack of the same size would. */
#pragma once

#include <stdbool.h>

#include "crt/report.h"
#include "crt/runtime.h"

/* Weak, since a program's own script has neither. */
extern const char __text_start[] __attribute__((weak)), __text_size[] __attribute__((weak));

INLINE bool is_code(uint32_t address)
{
    return address - (uintptr_t)__text_start < (uintptr_t)__text_size;
}

INLINE uint32_t pack_call(const uint32_t *place, uint32_t address)
{
    return (uintptr_t)place << (CALL_OFFSET_BITS - 2) | (address - (uintptr_t)__text_start);
}

/* Looks at the words from `word` to `end`. Returns the next
 * entry. */
INLINE uint32_t *pack_calls(const uint32_t *word, const uint32_t *end, uint32_t *entry,
                            const uint32_t *entries_end)
{
    for (; word < end && entry != entries_end; word++) {
        if (is_code(*word) && port_follows_call(*word)) {
            *entry++ = pack_call(word, *word);
        }
    }
    return entry;
}
