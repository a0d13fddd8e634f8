// Reading floats and doubles from text, with every float ABI.
// boards: each-library mps2-an386 mps2-an500
// flags: -Os -fno-builtin
/* tests/stdio/random.bats has many more cases. */
#include <errno.h>
#include <float.h>
#include <keel/test.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* `left` is how many characters follow the number. */
#define CHECK_READS(function, text, value, left, error)                                            \
    do {                                                                                           \
        char *end = NULL;                                                                          \
        errno = 0;                                                                                 \
        __auto_type got = function(text, &end);                                                    \
        KEEL_CHECK(got == (value) && !signbit(got) == !signbit(value));                            \
        KEEL_CHECK_EQ(strlen(end), left);                                                          \
        KEEL_CHECK_EQ(errno, error);                                                               \
    } while (0)

static char text[3000];

KEEL_TEST(each_function_returns_its_type)
{
    CHECK_READS(strtod, " -4807.038,N", -4807.038, 2, 0);
    CHECK_READS(strtof, "+1.25e-2", 1.25e-2f, 0, 0);
    CHECK_READS(strtold, "0x1.8p1", 3.0L, 0, 0);
    KEEL_CHECK(atof("6.02214076e23") == 6.02214076e23);
}

KEEL_TEST(the_longest_valid_start_is_taken)
{
    CHECK_READS(strtod, "1e+", 1.0, 2, 0);
    CHECK_READS(strtod, "-0x.p1", -0.0, 4, 0);
    CHECK_READS(strtod, "-.e1", 0.0, 4, 0);
    CHECK_READS(strtod, "5..", 5.0, 1, 0);
    CHECK_READS(strtod, "-Infinit", -HUGE_VAL, 4, 0);
    char *end;
    KEEL_CHECK(isnan(strtof("nan(a b)", &end)) && *end == '(');
}

KEEL_TEST(a_float_is_rounded_only_once)
{
    CHECK_READS(strtof, "1.00000005960464477539062500000000001", 1 + FLT_EPSILON, 0, 0);
    CHECK_READS(strtof, "1.000000059604644775390625", 1.0f, 0, 0);
}

KEEL_TEST(overflow_starts_half_way_past_the_largest)
{
    CHECK_READS(strtod, "1.7976931348623158e308", DBL_MAX, 0, 0);
    CHECK_READS(strtod, "-1.7976931348623159e308", -HUGE_VAL, 0, ERANGE);
    CHECK_READS(strtof, "340282356779733661637539395458142568447", FLT_MAX, 0, 0);
    CHECK_READS(strtof, "340282356779733661637539395458142568448", HUGE_VALF, 0, ERANGE);
    CHECK_READS(strtod, "1e99999999999999999999", HUGE_VAL, 0, ERANGE);
    CHECK_READS(strtod, "0x1p4294967296", HUGE_VAL, 0, ERANGE);
    CHECK_READS(strtod, "0e99999999999999999999", 0.0, 0, 0);
}

KEEL_TEST(a_tiny_result_sets_errno_unless_it_is_exact_hexadecimal)
{
    CHECK_READS(strtod, "2.2250738585072014e-308", DBL_MIN, 0, 0);
    CHECK_READS(strtod, "2.2250738585072011e-308", DBL_MIN - DBL_TRUE_MIN, 0, ERANGE);
    CHECK_READS(strtod, "2.4703282292062328e-324", DBL_TRUE_MIN, 0, ERANGE);
    CHECK_READS(strtod, "2.4703282292062327e-324", 0.0, 0, ERANGE);
    CHECK_READS(strtod, "-1e-99999999999999999999", -0.0, 0, ERANGE);
    CHECK_READS(strtod, "0x1p-1074", DBL_TRUE_MIN, 0, 0);
    CHECK_READS(strtod, "0x1p-1075", 0.0, 0, ERANGE);
    CHECK_READS(strtod, "0x3p-1075", 2 * DBL_TRUE_MIN, 0, ERANGE);
    CHECK_READS(strtod, "0x1.00000000000000000001p-1075", DBL_TRUE_MIN, 0, ERANGE);
    CHECK_READS(strtof, "0x1.000001p-150", FLT_TRUE_MIN, 0, ERANGE);
    CHECK_READS(strtod, "0x1p-4294967296", 0.0, 0, ERANGE);
}

KEEL_TEST(every_digit_counts_however_long_the_text)
{
    snprintf(text, sizeof text, "9007199254740993.%02900d", 0);
    CHECK_READS(strtod, text, 9007199254740992.0, 0, 0);
    strcat(text, "1");
    CHECK_READS(strtod, text, 9007199254740994.0, 0, 0);
    snprintf(text, sizeof text, "0.%02900de2900", 3);
    CHECK_READS(strtod, text, 3.0, 0, 0);
    snprintf(text, sizeof text, "3%02900de-2900", 0);
    CHECK_READS(strtod, text, 3.0, 0, 0);
}

KEEL_TEST(wide_text_is_read_like_narrow)
{
    static const wchar_t number[] = L" -12.5e1e", none[] = L" x", beyond[] = L"7\x131";
    wchar_t *end;
    KEEL_CHECK(wcstod(number, &end) == -125 && end == number + 8);
    KEEL_CHECK(wcstod(none, &end) == 0 && end == none);
    /* The low byte of that character is a digit. */
    KEEL_CHECK(wcstof(beyond, &end) == 7 && end == beyond + 1);
    /* Rounding to a double first would give 1. */
    KEEL_CHECK(wcstof(L"1.00000005960464477539062500001", NULL) == 0x1.000002p0f);
}
