/* The keeper of RAM for a program that never frees: blocks have no header and never come back. */
#include "alloc/lock.h"
#include "alloc/ram.h"

struct bump_gone __keel_bump_gone;

INLINE void *take_from_bottom(size_t size, bool masks)
{
    uint32_t state = lock_by(masks);
    address block = (address_of(_end) + __keel_bump_gone.bottom + 7) & ~7U, end = block + size;
    if (end + __keel_bump_gone.top <= address_of(__ram_end)) {
        __keel_bump_gone.bottom = end - address_of(_end);
    } else {
        block = 0;
    }
    unlock_by(masks, state);
    return pointer_to(block);
}

void *__keel_take_from_bottom(size_t size)
{
    return take_from_bottom(size, false);
}
REPLACEABLE void *__keel_keep(size_t size) ALIAS(__keel_take_from_bottom);

/* A hook that did anything with its heap would have linked the real one. */
static __attribute__((noinline)) void *take_or_ask(size_t size)
{
    do {
        void *block = size < FOREVER_LIMIT ? __keel_take_from_bottom(size + !size) : NULL;
        if (block) {
            return block;
        }
    } while (keel_on_heap_full(NULL, size));
    return __keel_no_memory();
}

REPLACEABLE void *__keel_take(size_t size)
{
    void *block =
        size - 1 < FOREVER_LIMIT - 1 && lock_is_keels() ? take_from_bottom(size, true) : NULL;
    return LIKELY(block) ? block : take_or_ask(size);
}

REPLACEABLE void *__keel_align(void *padded, size_t alignment, size_t size)
{
    (void)size;
    return (char *)padded + (-address_of(padded) & (alignment - 1));
}

REPLACEABLE uint32_t __keel_lendable(void)
{
    address floor = (address_of(_end) + 7 + __keel_bump_gone.bottom) & ~7U;
    return ram_end() > floor ? ram_end() - floor : 0;
}

REPLACEABLE bool __keel_lend(uint32_t size)
{
    if (size > __keel_lendable()) {
        return false;
    }
    __keel_bump_gone.top = size + (address_of(__ram_end) - ram_end());
    return true;
}
