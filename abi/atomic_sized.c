/* The __atomic_* and __sync_* calls for 1, 2, 4 and 8 bytes. */
#include "abi/atomic.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and operators */

/* A whole register, since clang leaves rubbish in the upper bits of a narrow one. */
#define RAW(T) __typeof__((T)0 + 0U)

/* Stores `updated`, an expression in `old` and `value`, and returns `result`. */
#define UPDATE(T, name, updated, result)                                                           \
    DEFINE(T, name, volatile T *object, RAW(T) argument)                                           \
    {                                                                                              \
        T value = (T)argument;                                                                     \
        uint32_t mask = atomic_begin();                                                            \
        T old = *object, new = (T)(updated);                                                       \
        *object = new;                                                                             \
        port_restore(mask);                                                                        \
        return result;                                                                             \
    }

#define OPERATION(T, N, op, updated)                                                               \
    UPDATE(T, __atomic_fetch_##op##_##N, updated, old)                                             \
    UPDATE(T, __atomic_##op##_fetch_##N, updated, new)                                             \
    SAME(__sync_fetch_and_##op##_##N, __atomic_fetch_##op##_##N)                                   \
    SAME(__sync_##op##_and_fetch_##N, __atomic_##op##_fetch_##N)

#define EXTREME(T, N, op, beats)                                                                   \
    UPDATE(T, __atomic_fetch_##op##_##N, value beats old ? value : old, old)                       \
    SAME(__sync_fetch_and_##op##_##N, __atomic_fetch_##op##_##N)

#define LOAD_AND_STORE(T, N)                                                                       \
    DEFINE(T, __atomic_load_##N, const volatile T *object)                                         \
    {                                                                                              \
        if (N <= 4) {                                                                              \
            return *object;                                                                        \
        }                                                                                          \
        uint32_t mask = atomic_begin();                                                            \
        T value = *object;                                                                         \
        port_restore(mask);                                                                        \
        return value;                                                                              \
    }                                                                                              \
    DEFINE(void, __atomic_store_##N, volatile T *object, T value)                                  \
    {                                                                                              \
        if (N <= 4) {                                                                              \
            *object = value;                                                                       \
            return;                                                                                \
        }                                                                                          \
        uint32_t mask = atomic_begin();                                                            \
        *object = value;                                                                           \
        port_restore(mask);                                                                        \
    }                                                                                              \
    DEFINE(void, __sync_lock_release_##N, volatile T *object)                                      \
    {                                                                                              \
        keel__atomic_store_##N(object, 0);                                                         \
    }

#define COMPARE_AND_SWAP(T, N)                                                                     \
    INLINE T swap_if_##N(volatile T *object, T expected, T desired)                                \
    {                                                                                              \
        uint32_t mask = atomic_begin();                                                            \
        T old = *object;                                                                           \
        if (old == expected) {                                                                     \
            *object = desired;                                                                     \
        }                                                                                          \
        port_restore(mask);                                                                        \
        return old;                                                                                \
    }                                                                                              \
    DEFINE(T, __sync_val_compare_and_swap_##N, volatile T *object, RAW(T) expected, T desired)     \
    {                                                                                              \
        return swap_if_##N(object, (T)expected, desired);                                          \
    }                                                                                              \
    DEFINE(bool, __sync_bool_compare_and_swap_##N, volatile T *object, RAW(T) expected, T desired) \
    {                                                                                              \
        return swap_if_##N(object, (T)expected, desired) == (T)expected;                           \
    }                                                                                              \
    DEFINE(bool, __atomic_compare_exchange_##N, volatile T *object, T *expected, T desired)        \
    {                                                                                              \
        T wanted = *expected, old = swap_if_##N(object, wanted, desired);                          \
        if (old == wanted) {                                                                       \
            return true;                                                                           \
        }                                                                                          \
        *expected = old;                                                                           \
        return false;                                                                              \
    }

/* S is T's signed twin. Only clang has the minimum and the maximum. */
#define ATOMICS(T, S, N)                                                                           \
    LOAD_AND_STORE(T, N)                                                                           \
    COMPARE_AND_SWAP(T, N)                                                                         \
    UPDATE(T, __atomic_exchange_##N, ((void)old, value), old)                                      \
    SAME(__sync_lock_test_and_set_##N, __atomic_exchange_##N)                                      \
    OPERATION(T, N, add, (old + value))                                                            \
    OPERATION(T, N, sub, (old - value))                                                            \
    OPERATION(T, N, and, (old & value))                                                            \
    OPERATION(T, N, or, (old | value))                                                             \
    OPERATION(T, N, xor, (old ^ value))                                                            \
    OPERATION(T, N, nand, ~(old & value))                                                          \
    EXTREME(S, N, min, <)                                                                          \
    EXTREME(S, N, max, >)                                                                          \
    EXTREME(T, N, umin, <)                                                                         \
    EXTREME(T, N, umax, >)

/* NOLINTEND(bugprone-macro-parentheses) */

ATOMICS(uint8_t, int8_t, 1)
ATOMICS(uint16_t, int16_t, 2)
ATOMICS(uint32_t, int32_t, 4)
ATOMICS(uint64_t, int64_t, 8)

/* A single core sees its own accesses in order, and the call itself stops the compiler. */
DEFINE(void, __sync_synchronize, void) {}
