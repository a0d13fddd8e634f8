/* One block's header and words. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "alloc/layout.h"
#include "crt/opaque.h"
#include "crt/runtime.h"

/* Not a pointer: most of these come from headers that may be damaged, and are checked as numbers.
 * It is one word on the host too, where the tests keep their heaps below 4 GiB. */
typedef uint32_t address;

typedef uint32_t __attribute__((may_alias)) any_word;
typedef uint16_t __attribute__((may_alias)) any_half;

#define WORD(at) (*(any_word *)(uintptr_t)(at))
#define HALF(at) (*(any_half *)(uintptr_t)(at))
#define BYTE(at) (*(uint8_t *)(uintptr_t)(at))

INLINE address address_of(const void *pointer)
{
    return (address)(uintptr_t)pointer;
}

INLINE void *pointer_to(address at)
{
    return (void *)(uintptr_t)at;
}

INLINE address block_of(const void *payload)
{
    return address_of(payload) - HEADER_SIZE;
}

INLINE void *payload_of(address block)
{
    return pointer_to(block + HEADER_SIZE);
}

INLINE uint32_t field_of(address block)
{
    return WORD(block) >> 8;
}

INLINE void set_field(address block, uint32_t field)
{
    BYTE(block + 1) = (uint8_t)field;
    HALF(block + 2) = (uint16_t)(field >> 8);
}

/* The same, where the old field and the new one both fit in a byte. */
INLINE void set_small_field(address block, uint32_t field)
{
    BYTE(block + 1) = (uint8_t)field;
}

INLINE bool is_free(address block)
{
    return field_of(block) & 1;
}

INLINE bool is_unlisted(uint32_t field)
{
    return !KEEL_SMALL && (field | (RECENT - SPARE)) == RECENT;
}

INLINE bool is_exact(uint32_t size)
{
    return !KEEL_SMALL && size <= EXACT_MAX;
}

/* What the header after `block` holds in its lowest byte. */
INLINE uint8_t tag_for(address block, uint32_t field)
{
    if (field % 8 == 0) {
        return (uint8_t)block;
    }
    return is_unlisted(field) || is_exact(field - FREE_BITS) ? (uint8_t)field : TAG_RANGED;
}

INLINE void make_live(address block, address end)
{
    set_field(block, end - block);
    BYTE(end) = (uint8_t)block;
}

INLINE uint32_t rounded_size(size_t request)
{
    return ((uint32_t)request + HEADER_SIZE + 7) & ~7U;
}

/* The block size that serves `request`, which is at most BLOCK_MAX. */
INLINE uint32_t size_for(size_t request)
{
    uint32_t size = rounded_size(request);
    return request < BLOCK_MIN - HEADER_SIZE ? BLOCK_MIN : size;
}
