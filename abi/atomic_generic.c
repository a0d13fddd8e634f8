/* Atomics of any size or alignment. Interrupts are masked for as long as the copy takes. */
#include <string.h>

#include "abi/atomic.h"

DEFINE(void, __atomic_load, size_t size, const void *object, void *value)
{
    uint32_t mask = atomic_begin();
    memcpy(value, object, size);
    port_restore(mask);
}

DEFINE(void, __atomic_store, size_t size, void *object, const void *value)
{
    uint32_t mask = atomic_begin();
    memcpy(object, value, size);
    port_restore(mask);
}

/* By bytes, because `value` and `old` may be one buffer. */
DEFINE(void, __atomic_exchange, size_t size, char *object, const char *value, char *old)
{
    uint32_t mask = atomic_begin();
    for (size_t i = 0; i < size; i++) {
        char byte = object[i];
        object[i] = value[i];
        old[i] = byte;
    }
    port_restore(mask);
}

DEFINE(bool, __atomic_compare_exchange, size_t size, void *object, void *expected,
       const void *desired)
{
    uint32_t mask = atomic_begin();
    bool equal = memcmp(object, expected, size) == 0;
    memcpy(equal ? object : expected, equal ? desired : object, size);
    port_restore(mask);
    return equal;
}

/* The compiler asks about whatever it cannot see to be inline. `object` may be NULL. */
DEFINE(bool, __atomic_is_lock_free, size_t size, const void *object)
{
    bool inline_size = __GCC_ATOMIC_INT_LOCK_FREE == 2 && (size == 1 || size == 2 || size == 4);
    return inline_size && ((uintptr_t)object & (size - 1)) == 0;
}
