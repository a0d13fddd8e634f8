/* The sanitizer's blocks, each of which lies within a block of the real heap:
 *
 *     padding for alignment, struct block, the program's bytes, struct trace of the free
 *
 * All but the program's bytes is poisoned. A freed block waits in a queue, wholly poisoned. */
#pragma once

#include "crt/calls.h"
#include "qemu/device/sanitizer/shadow.h"

/* A call, packed as crt/calls.h does it: its return address and SP, then the callers above. The few
 * traces that need more room, to get past the C++ library's calls, take it from the real heap. */
enum { FEW_CALLS = 4, MOST_CALLS = 23, CALL_OFFSET = (1 << CALL_OFFSET_BITS) - 1 };
struct trace {
    union {
        uint32_t calls[FEW_CALLS];
        struct {
            uint32_t none, count;
            uint32_t *calls;
        } longer;
    };
};

INLINE bool is_longer(const struct trace *trace)
{
    return !trace->longer.none && trace->longer.count;
}

/* Weak, since a kept script may have neither. */
extern const char __keel_library_start[] __attribute__((weak)),
    __keel_library_end[] __attribute__((weak));

INLINE bool is_librarys(uint32_t call)
{
    uintptr_t address = (uintptr_t)__text_start + (call & CALL_OFFSET);
    return address > (uintptr_t)__keel_library_start && address <= (uintptr_t)__keel_library_end;
}

struct block {
    struct block *next, *previous;
    struct trace allocation;
    uint32_t size : 27, padding_log : 5; /* from the real block to the program's bytes */
    uint16_t era, state;
};

enum { LIVE = 0x11fe, FREED = 0xdead };

extern struct blocks {
    struct block *live, *oldest_freed, *newest_freed;
    size_t live_bytes, freed_bytes;
    uint16_t era; /* the test that is running */
} __keel_blocks;

INLINE uintptr_t bytes_of(const struct block *block)
{
    return (uintptr_t)(block + 1);
}

INLINE struct trace *release_of(const struct block *block)
{
    return (struct trace *)granules_up(bytes_of(block) + block->size);
}
