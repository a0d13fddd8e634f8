// boards: each-library
#include <keel/test.h>

int64_t __aeabi_ldiv0(int64_t saturated)
{
    return saturated;
}

KEEL_TEST(a_replaced_handler_for_zero_gets_the_saturated_quotient)
{
    static volatile int64_t zero = 0, plus = 5, minus = -5;
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): that is the test */
    KEEL_CHECK(plus / zero == INT64_MAX && minus / zero == INT64_MIN && zero / (plus - 5) == 0);
    KEEL_CHECK((uint64_t)plus / (uint64_t)zero == UINT64_MAX);
}
