/* The sanitizer's blocks, each of which lies within a block of the real heap:
 *
 *     padding for alignment, struct block, the program's bytes, struct trace of the free
 *
 * All but the program's bytes is poisoned. A freed block waits in a queue, wholly poisoned. */
#pragma once

#include "qemu/device/sanitizer/shadow.h"

/* A call, packed as crt/calls.h does it: its return address and SP, then the callers above. */
struct trace {
    uint32_t calls[4];
};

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
