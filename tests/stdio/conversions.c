// What random.bats cannot compare with the host's C library, and the corners that it seldom draws.
// small: each-library
// flags: -Os -g -fno-builtin -Wno-format -Wno-format-overflow -Wno-format-truncation
#include <float.h>
#include <keel/test.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

static char text[1100];

#define FORMAT(...) snprintf(text, sizeof text, __VA_ARGS__)

#define CHECK_PRINTS(expected, ...)                                                                \
    (KEEL_CHECK_EQ(FORMAT(__VA_ARGS__), sizeof(expected) - 1), KEEL_CHECK_STR(text, expected))

#define CHECK_FAILS(expected, ...)                                                                 \
    (KEEL_CHECK(FORMAT(__VA_ARGS__) < 0), KEEL_CHECK_STR(text, expected))

KEEL_TEST(integers_at_their_limits)
{
    CHECK_PRINTS("-2147483648 4294967295", "%d %u", INT_MIN, UINT_MAX);
    CHECK_PRINTS("-9223372036854775808 7", "%lld %d", LLONG_MIN, 7);
    CHECK_PRINTS("7 01777777777777777777777", "%d %#llo", 7, ULLONG_MAX);
    CHECK_PRINTS("-128 -32768 255", "%hhd %hd %hhu", 128, 32768, -1);
    CHECK_PRINTS("[] [0] [0] [+] [   ]", "[%.0d] [%#.0o] [%#x] [%+.0d] [%03.0u]", 0, 0, 0, 0, 0);
    CHECK_PRINTS("1234567", "%'d", 1234567);
}

KEEL_TEST(pointers_and_null)
{
    CHECK_PRINTS("0x20001abc 0x0 [  0x1]", "%p %p [%5p]", (void *)0x20001abc, NULL, (void *)1);
    CHECK_PRINTS("(null) (null) [ (null)]", "%s %ls [%7s]", NULL, NULL, NULL);
}

KEEL_TEST(a_nul_character_is_output)
{
    KEEL_CHECK_EQ(FORMAT("a%cb%2lcc", 0, (wint_t)0), 6);
    KEEL_CHECK(memcmp(text, "a\0b \0c", 7) == 0);
}

KEEL_TEST(bytes_above_ascii_pass_through)
{
    CHECK_PRINTS("\xc3\xa9 \xff\x80 \xe9", "\xc3\xa9 %s %c", "\xff\x80", (signed char)0xe9);
}

KEEL_TEST(wide_characters_are_those_of_the_c_locale)
{
    CHECK_PRINTS("\xff \xe9t\xe9 a bc", "%lc %ls %C %S", 255, L"\xe9t\xe9", 'a', L"bc");
    CHECK_FAILS("1 %lc %d", "%d %lc %d", 1, 256, 2);
    CHECK_FAILS("%ls", "%ls", L"5 \x20ac");
    CHECK_PRINTS("5 ", "%.2ls", L"5 \x20ac");
}

KEEL_TEST(n_stores_the_count_in_each_size)
{
    signed char bytes[2] = {-1, -1};
    short shorts[2] = {-1, -1};
    int ints[2] = {-1, -1};
    long long wide = -1;
    KEEL_CHECK_EQ(snprintf(text, 4, "a%hhn%300d%hn%s%n%lln", bytes, 1, shorts, "xy", ints, &wide),
                  303);
    KEEL_CHECK(bytes[0] == 1 && shorts[0] == 301 && ints[0] == 303 && wide == 303);
    KEEL_CHECK(bytes[1] == -1 && shorts[1] == -1 && ints[1] == -1);
}

KEEL_TEST(long_double_is_double)
{
    CHECK_PRINTS("1 0.100 1e+300 0x1.8p+0 2", "%d %.3Lf %Lg %La %d", 1, 0.1L, 1e300L, 1.5L, 2);
}

KEEL_TEST(ties_go_to_even_on_the_exact_value)
{
    CHECK_PRINTS("0 2 2 0.12 0.38", "%.0f %.0f %.0f %.2f %.2f", 0.5, 1.5, 2.5, 0.125, 0.375);
    CHECK_PRINTS("0.1 0.5 2.67", "%.1f %.1f %.2f", 0.15, 0.45, 2.675);
    CHECK_PRINTS("1 0", "%.0f %.0f", 0.5 + DBL_EPSILON / 2, 0.5 - DBL_EPSILON / 4);
    CHECK_PRINTS("2e+15 3e+15", "%.0e %.0e", 2500000000000000.0, 2500000000000001.0);
    CHECK_PRINTS("2147483648.0", "%.1f", 2147483647.96);
}

KEEL_TEST(g_with_the_alternative_flag_keeps_its_zeros)
{
    CHECK_PRINTS("1.00000 0.000100000 1.00000e+06", "%#g %#g %#g", 1.0, 0.0001, 999999.5);
    CHECK_PRINTS("0.00000 1. 1.e+01 100.", "%#g %#.0g %#.1g %#.3g", 0.0, 1.0, 9.5, 99.96);
}

KEEL_TEST(the_ends_of_the_range)
{
    CHECK_PRINTS("1.7976931348623157e+308", "%.17g", DBL_MAX);
    CHECK_PRINTS("4.9406564584124654e-324", "%.17g", DBL_TRUE_MIN);
    CHECK_PRINTS("0x0.0000000000001p-1022 -0X0P+0", "%a %A", DBL_TRUE_MIN, -0.0);
    KEEL_CHECK_EQ(FORMAT("%.0f", DBL_MAX), 309);
    KEEL_CHECK_STR(text + 297, "184124858368");
    KEEL_CHECK_EQ(FORMAT("%.1076f", DBL_TRUE_MIN), 1078);
    KEEL_CHECK_STR(text + 1064, "53344726562500");
    CHECK_PRINTS("[  -inf] [+NAN  ]", "[%06f] [%-+6E]", -HUGE_VAL, (double)NAN);
}

KEEL_TEST(a_negative_star_is_a_flag_or_no_precision)
{
    CHECK_PRINTS("[7  ] [007] [abc]", "[%0*d] [%03.*d] [%.*s]", -3, 7, -1, 7, INT_MIN, "abc");
    CHECK_PRINTS("1.500000", "%.*f", -5, 1.5);
}

KEEL_TEST(a_count_up_to_int_max_is_exact)
{
    KEEL_CHECK_EQ(snprintf(text, 4, "%2147483647d", 1), INT_MAX);
    KEEL_CHECK_STR(text, "   ");
    KEEL_CHECK_EQ(snprintf(text, 4, "%.*d", INT_MAX - 1, -1), INT_MAX);
    KEEL_CHECK_STR(text, "-00");
    KEEL_CHECK_EQ(snprintf(text, 6, "%.*f", INT_MAX - 2, 0.25), INT_MAX);
    KEEL_CHECK_STR(text, "0.250");
    KEEL_CHECK_EQ(snprintf(NULL, 0, "%.*e", INT_MAX - 7, 1e-300), INT_MAX);
    CHECK_PRINTS("0.000244140625", "%.2147483647g", 0x1p-12);
}

KEEL_TEST(a_count_past_int_max_is_negative)
{
    KEEL_CHECK(FORMAT("%2147483647dx", 1) < 0);
    KEEL_CHECK(FORMAT("x%-2147483647s", "") < 0);
    KEEL_CHECK(FORMAT("%*d%*d%*dand on", INT_MAX, 1, INT_MAX, 2, 9, 3) < 0);
    KEEL_CHECK(FORMAT("%*d%+.*d", INT_MAX, 1, INT_MAX, 2) < 0);
    KEEL_CHECK(FORMAT("%.*f", INT_MAX, DBL_MAX) < 0);
    KEEL_CHECK(FORMAT("%*d%#.*g", INT_MAX, 1, INT_MAX, 0.0001) < 0);
    CHECK_FAILS("%2147483648d", "%2147483648d", 1);
    CHECK_FAILS("%.4294967297d", "%.4294967297d", 1);
    CHECK_FAILS("%*s", "%*s", INT_MIN, "");
}

KEEL_TEST(a_bad_conversion_is_shown_and_takes_no_more_arguments)
{
    CHECK_FAILS("1 %y %s", "%d %y %s", 1, 2, 3);
    CHECK_FAILS("100%\n", "100%\n");
    CHECK_FAILS("100%", "100%");
    CHECK_FAILS("%-5l", "%-5l");
    CHECK_FAILS("%\xe4", "%\xe4");
}

KEEL_TEST(a_length_that_would_shift_the_arguments_is_refused)
{
    static const char *const formats[] = {"%llld", "%hld", "%zzu", "%Ls", "%llc", "%jp", "%I64d",
                                          "%Hf",   "%Df",  "%Zd",  "%N",  "%qd",  "%[a]"};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        KEEL_CHECK(FORMAT(formats[i], 0, 0) < 0);
        KEEL_CHECK_STR(text, formats[i]);
    }
    CHECK_PRINTS("-5000000000 7", "%Ld %d", -5000000000, 7);
}

KEEL_TEST(binary_takes_the_flags_of_hexadecimal)
{
    CHECK_PRINTS("00101101 0b101 0B11 0", "%08b %#b %#B %#b", 45, 5, 3, 0);
    KEEL_CHECK_EQ(FORMAT("%#llb", ULLONG_MAX), 66);
    KEEL_CHECK_EQ(strspn(text + 2, "1"), 64);
}

KEEL_TEST(positions_reorder_and_repeat_arguments)
{
    CHECK_PRINTS("2.5 V on rail 3", "%2$.1f V on %3$s %1$d", 3, 2.5, "rail");
    CHECK_PRINTS("[7   ] 100% 7", "[%2$*1$lld] 100%% %2$lld", -4, 7LL);
    CHECK_PRINTS("j a", "%10$c%9$.0s%8$.0s%7$.0s%6$.0s%5$.0s%4$.0s%3$.0s%2$.0s %1$c", 'a', "", "",
                 "", "", "", "", "", "", 'j');
}

KEEL_TEST(a_position_fails_if_an_earlier_one_has_no_type)
{
    CHECK_FAILS("1 %3$d", "%1$d %3$d", 1, 2.0, 3);
    CHECK_FAILS("%2147483647$d", "%2147483647$d", 1);
    CHECK_FAILS("%0$d", "%0$d", 1);
    CHECK_FAILS("%2$d %1$y", "%2$d %1$y", 1, 2);
}

KEEL_TEST(output_is_cut_at_every_size)
{
    static const char whole[] = "a -0042 left  |   0xff right 2.50 z";
    for (size_t size = 0; size <= sizeof whole; size++) {
        memset(text, '#', sizeof whole + 1);
        int count = snprintf(text, size, "a %05d %-6s|%#7x %s %.2f %c", -42, "left", 255, "right",
                             2.5, 'z');
        KEEL_CHECK_EQ(count, sizeof whole - 1);
        KEEL_CHECK(!size || (strncmp(text, whole, size - 1) == 0 && text[size - 1] == '\0'));
        KEEL_CHECK_EQ(text[size], '#');
    }
}

KEEL_TEST(sprintf_and_the_integer_names_share_the_formatter)
{
    KEEL_CHECK_EQ(sprintf(text, "%s%4d", "x", 12), 5);
    KEEL_CHECK_STR(text, "x  12");
    KEEL_CHECK_EQ(siprintf(text, "%lld", 5000000000), 10);
    KEEL_CHECK_EQ(sniprintf(text, 3, "%d", 123), 3);
    KEEL_CHECK_STR(text, "12");
}
