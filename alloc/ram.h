/* What the allocators share. One of two keepers owns _end..__ram_end and hands it out from the
 * bottom: bump.c, or the main heap, whose definitions of the calls below replace its weak ones. The
 * calls of <keel/bump.h> borrow from the top. */
#pragma once

#include <errno.h>
#include <keel/heap.h>

#include "alloc/block.h"
#include "alloc/forever.h"

extern char _end[], __ram_end[];

/* A script of the program's may leave either bound unaligned. */
INLINE address ram_start(void)
{
    return (address_of(_end) + 7) & ~7U;
}

INLINE address ram_end(void)
{
    return address_of(__ram_end) & ~7U;
}

/* Sets errno and returns NULL. */
void *__keel_no_memory(void);

/* malloc, from the keeper, which knows nothing of the seal. */
void *__keel_take(size_t size);

/* __keel_take_forever, from the keeper. */
void *__keel_keep(size_t size);

/* Makes a block of `size` bytes at `alignment` out of one that has memalign's padding. */
void *__keel_align(void *padded, size_t alignment, size_t size);

/* The most that the keeper could lend, with what it has lent already. The lock is held. */
uint32_t __keel_lendable(void);

/* Leaves the top `size` bytes alone, and no more, unless that is beyond __keel_lendable. `size` is
 * a multiple of 8. The lock is held. */
bool __keel_lend(uint32_t size);

/* The bump allocator's own __keel_keep, and the bytes that are gone from each end of its RAM.
 * Counts, unlike addresses, need no initial value. keel-run reads `bottom` for its profile. */
void *__keel_take_from_bottom(size_t size);
extern struct bump_gone {
    uint32_t bottom, top;
} __keel_bump_gone;

extern bool __keel_sealed;

INLINE void check_seal(size_t size, const void *caller)
{
    if (UNLIKELY(__keel_sealed)) {
        PANIC(KEEL_PANIC_HEAP_SEALED, NULL, size, caller);
    }
}

/* A product that wraps becomes a request that no heap can meet. */
INLINE size_t array_size(size_t count, size_t size)
{
    size_t total;
    return __builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total;
}

INLINE bool is_power_of_two(size_t number)
{
    return number && !(number & (number - 1));
}

/* Sets errno if it is not. */
INLINE bool is_valid_alignment(size_t alignment)
{
    if (!is_power_of_two(alignment)) {
        errno = EINVAL;
    }
    return is_power_of_two(alignment);
}

/* keel's _sbrk. */
void *__keel_sbrk(ptrdiff_t increment);
