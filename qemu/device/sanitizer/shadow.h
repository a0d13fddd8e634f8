/* The shadow: a byte for each 8 of the main RAM, which says how many of them a program may touch.
 * 0 means all, 1 to 7 that many, and anything else none, for the reason below. GCC's code writes
 * the stack's, so the encoding is AddressSanitizer's. */
#pragma once

#include <stdbool.h>

#include "crt/runtime.h"

enum { GRANULE = 8 };
/* GCC aligns each variable to this, and follows it with a zone that is no shorter. */
enum { LEAST_ZONE = 32 };
enum poison {
    STACK_LEFT = 0xf1,
    STACK_RIGHT = 0xf3,
    ALLOCA_ZONE = 0xf6,
    STACK_LAST = 0xf8,
    GLOBAL_ZONE = 0xf9,
    HEAP_ZONE = 0xfa,
    HEAP_FREED = 0xfd,
};

/* The first word of a frame that has zones. */
enum { FRAME_MAGIC = 0x41b58ab3 };

/* Numbers from the script. */
extern const char __keel_watched_start[], __keel_watched_size[], __keel_shadow_offset[];

INLINE bool is_watched(uintptr_t address)
{
    return address - (uintptr_t)__keel_watched_start < (uintptr_t)__keel_watched_size;
}

INLINE uint8_t *shadow_of(uintptr_t address)
{
    return (uint8_t *)(address / GRANULE + (uintptr_t)__keel_shadow_offset);
}

INLINE bool is_stack_poison(uint8_t code)
{
    return code >= STACK_LEFT && code <= STACK_LAST;
}

INLINE uintptr_t granules_up(uintptr_t bytes)
{
    return (bytes + GRANULE - 1) & -(uintptr_t)GRANULE;
}

/* These take addresses at the start of a granule, and ignore memory that is not watched. The second
 * allows `size` bytes from `start`, and forbids the rest up to `end`. */
void __keel_poison(uintptr_t start, uintptr_t end, uint8_t code);
void __keel_allow(uintptr_t start, size_t size, uintptr_t end, uint8_t code);

/* Forgets the frames that lay between the two, which will never return. */
void __keel_forget_frames(uintptr_t start, uintptr_t end);

/* Panics, and blames `caller`, unless the program may touch all of it. */
void __keel_check_access(uintptr_t address, size_t size, const void *caller, bool is_store);

/* Returns the length of a string, or `most` if that is less, and panics if it runs out of bounds.
 */
size_t __keel_check_string(const char *string, size_t most, const void *caller);
