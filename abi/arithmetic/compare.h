/* The comparisons of one format. Positive numbers sort as their bits do, and negative ones in the
 * reverse order, so only the operand that is further from 0 can be a NaN. */
#pragma once

#include "abi/arithmetic/ieee.h"

INLINE bool are_zeros(bits left, bits right)
{
    return (left | right) << 1 == 0;
}

INLINE bool is_less(bits left, bits right)
{
    if ((left | right) < SIGN) {
        return left < right && right <= INFINITE;
    }
    return left > right && !is_nan(left) && !is_nan(right) && !are_zeros(left, right);
}

INLINE bool is_at_most(bits left, bits right)
{
    if ((left | right) < SIGN) {
        return left <= right && right <= INFINITE;
    }
    return left >= right ? !is_nan(left) && !is_nan(right) : are_zeros(left, right);
}

INLINE bool is_equal(bits left, bits right)
{
    return left == right ? !is_nan(left) : are_zeros(left, right);
}

/* `letter` is the format's in the Arm ABI's names, and `mode` in GCC's. The GNU routines give -1,
 * 0 or 1, and for a NaN whatever makes their comparison false. */
#define DEFINE_COMPARISONS(letter, mode)                                                           \
    COMPARISON(__aeabi_##letter##cmplt, is_less(left, right))                                      \
    COMPARISON(__aeabi_##letter##cmple, is_at_most(left, right))                                   \
    COMPARISON(__aeabi_##letter##cmpgt, __aeabi_##letter##cmplt(right, left))                      \
    COMPARISON(__aeabi_##letter##cmpge, __aeabi_##letter##cmple(right, left))                      \
    COMPARISON(__aeabi_##letter##cmpeq, is_equal(left, right))                                     \
    COMPARISON(__aeabi_##letter##cmpun, is_nan(left) || is_nan(right))                             \
    COMPARISON(__cmp##mode##2, is_less(left, right) ? -1 : !is_equal(left, right))                 \
    COMPARISON(__ge##mode##2, -__cmp##mode##2(right, left))                                        \
    SAME(__unord##mode##2, __aeabi_##letter##cmpun)                                                \
    SAME(__eq##mode##2, __cmp##mode##2)                                                            \
    SAME(__ne##mode##2, __cmp##mode##2)                                                            \
    SAME(__lt##mode##2, __cmp##mode##2)                                                            \
    SAME(__le##mode##2, __cmp##mode##2)                                                            \
    SAME(__gt##mode##2, __ge##mode##2)

#define COMPARISON(name, answer)                                                                   \
    REPLACEABLE int name(bits left, bits right)                                                    \
    {                                                                                              \
        return answer;                                                                             \
    }
#define SAME(name, other) REPLACEABLE int name(bits left, bits right) ALIAS(other);
