/* GCC's own names for comparisons, which libgcc bundles with the Arm ABI's. Each gives -1, 0 or 1,
 * and for a NaN whatever makes the comparison in its name false. */
#include "crt/runtime.h"

#define SAME(name, bits, other) REPLACEABLE int name(bits left, bits right) ALIAS(other)

#define DEFINE_THREE_WAY(bits, letter, mode)                                                       \
    int __aeabi_##letter##cmplt(bits left, bits right);                                            \
    int __aeabi_##letter##cmpeq(bits left, bits right);                                            \
    REPLACEABLE int __cmp##mode##2(bits left, bits right)                                          \
    {                                                                                              \
        return __aeabi_##letter##cmplt(left, right) ? -1 : !__aeabi_##letter##cmpeq(left, right);  \
    }                                                                                              \
    REPLACEABLE int __ge##mode##2(bits left, bits right)                                           \
    {                                                                                              \
        return -__cmp##mode##2(right, left);                                                       \
    }                                                                                              \
    SAME(__eq##mode##2, bits, __cmp##mode##2);                                                     \
    SAME(__ne##mode##2, bits, __cmp##mode##2);                                                     \
    SAME(__lt##mode##2, bits, __cmp##mode##2);                                                     \
    SAME(__le##mode##2, bits, __cmp##mode##2);                                                     \
    SAME(__gt##mode##2, bits, __ge##mode##2);

DEFINE_THREE_WAY(uint32_t, f, sf)
DEFINE_THREE_WAY(uint64_t, d, df)
