// boards: each-library mps2-an386 mps2-an500
// flags: -Os -fno-builtin
/* C's special cases and errno on the cores, with no -lm. */
#include <errno.h>
#include <keel/test.h>

#include "support/operands.h"

#define GIVES(call, result, error)                                                                 \
    errno = 0;                                                                                     \
    KEEL_CHECK_EQ(plain(call), plain(result));                                                     \
    KEEL_CHECK_EQ(errno, error)

static uint32_t plain(float value)
{
    return bits_of(isnan(value) ? NAN : value);
}

KEEL_TEST(an_operand_outside_the_domain_sets_edom)
{
    GIVES(sqrtf(-1), NAN, EDOM);
    GIVES((float)sqrt(-1), NAN, EDOM);
    GIVES(asinf(1.0000001f), NAN, EDOM);
    GIVES(logf(-INFINITY), NAN, EDOM);
    GIVES(powf(-8, 1 / 3.0f), NAN, EDOM);
    GIVES(fmodf(1, 0), NAN, EDOM);
    GIVES((float)fmod(1, 0), NAN, EDOM);
}

KEEL_TEST(a_result_out_of_range_sets_erange)
{
    GIVES(expf(89), INFINITY, ERANGE);
    GIVES(exp2f(-150), 0, ERANGE);
    GIVES(log10f(0), -INFINITY, ERANGE);
    GIVES(powf(-0.0f, -3), -INFINITY, ERANGE);
    GIVES(powf(-10, -51), -0.0f, ERANGE);
    GIVES(hypotf(3e38f, 3e38f), INFINITY, ERANGE);
}

KEEL_TEST(other_special_cases_leave_errno_alone)
{
    GIVES(sinf(INFINITY), NAN, 0);
    GIVES((float)fmod(INFINITY, 2), NAN, 0);
    GIVES(sinf(-0.0f), -0.0f, 0);
    GIVES(exp2f(-149), 0x1p-149f, 0);
    GIVES(powf(NAN, 0), 1, 0);
    GIVES(powf(-1, INFINITY), 1, 0);
    GIVES(hypotf(NAN, -INFINITY), INFINITY, 0);
    GIVES(atan2f(-0.0f, -0.0f), -3.14159265f, 0);
    GIVES(fminf(NAN, 2), 2, 0);
}

KEEL_TEST(a_result_that_a_float_can_hold_is_exact)
{
    float power_of_ten = 1;
    for (int i = 0; i <= 10; i++) {
        GIVES(log10f(power_of_ten), (float)i, 0);
        GIVES(powf(10, (float)i), power_of_ten, 0);
        power_of_ten *= 10;
    }
    for (int i = -126; i <= 127; i++) {
        float power_of_two = from_bits((uint32_t)(i + 127) << 23);
        GIVES(log2f(power_of_two), (float)i, 0);
        GIVES(exp2f((float)i), power_of_two, 0);
    }
    GIVES(hypotf(-5, 12), 13, 0);
    GIVES(powf(-3, 5), -243, 0);
    GIVES(cosf(0), 1, 0);
}
