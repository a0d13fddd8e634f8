// What random.bats cannot compare with the host's scanf, and the corners that it seldom draws.
// boards: each-library
// flags: -Os -g -fno-builtin -Wno-format
#include <errno.h>
#include <keel/test.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

KEEL_TEST(each_length_stores_just_its_own_bytes)
{
    unsigned char bytes[5] = {9, 9, 9, 9, 9};
    KEEL_CHECK_EQ(sscanf("10.200.c3", "%hhu.%hhu.%2hhx", &bytes[2], &bytes[1], &bytes[0]), 3);
    KEEL_CHECK(memcmp(bytes, "\xc3\xc8\x0a\x09\x09", 5) == 0);
    uint32_t words[4] = {9, 9, 9, 9};
    KEEL_CHECK_EQ(sscanf("1 2 -3", "%ld %zu %td", &words[2], &words[1], &words[0]), 3);
    KEEL_CHECK(words[0] == -3u && words[1] == 2 && words[2] == 1 && words[3] == 9);
    long double real = 0;
    long long count = -1;
    KEEL_CHECK_EQ(sscanf("0.1", "%Lf%lln%hhn", &real, &count, &bytes[0]), 1);
    KEEL_CHECK(real == 0.1L && count == 3 && bytes[0] == 3 && bytes[1] == 200);
}

KEEL_TEST(what_printf_prints_comes_back)
{
    char text[48];
    void *pointer = NULL;
    unsigned first = 0, second = 0;
    snprintf(text, sizeof text, "%p %#b %b", (void *)text, 45, 6);
    KEEL_CHECK_EQ(sscanf(text, "%p %b %b", &pointer, &first, &second), 3);
    KEEL_CHECK(pointer == text && first == 45 && second == 6);
}

KEEL_TEST(a_number_out_of_range_is_the_nearest_and_sets_errno)
{
    int number = 0;
    unsigned natural = 0;
    float real = 0;
    errno = 0;
    KEEL_CHECK_EQ(sscanf("-99999999999 4294967296", "%d %u", &number, &natural), 2);
    KEEL_CHECK(number == INT_MIN && natural == UINT_MAX && errno == ERANGE);
    errno = 0;
    KEEL_CHECK_EQ(sscanf("1e39", "%f", &real), 1);
    KEEL_CHECK(real == INFINITY && errno == ERANGE);
}

KEEL_TEST(what_only_begins_like_a_number_does_not_match)
{
    static const char *const texts[] = {"100ergs", "1e+", "0x",      "0x.p1",
                                        "-",       ".",   "infinit", "nan(1"};
    float real = 7;
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        KEEL_CHECK_EQ(sscanf(texts[i], "%f", &real), 0);
    }
    unsigned number = 7;
    KEEL_CHECK_EQ(sscanf("0xg", "%x", &number), 0);
    KEEL_CHECK_EQ(sscanf("0x1", "%2i", &number), 0);
    KEEL_CHECK_EQ(sscanf("1e5", "%2f", &real), 0);
    KEEL_CHECK(real == 7 && number == 7);
    KEEL_CHECK_EQ(sscanf("-nan(0x_1)5", "%f%u", &real, &number), 2);
    KEEL_CHECK(isnan(real) && signbit(real) && number == 5);
}

KEEL_TEST(c_takes_exactly_its_width)
{
    char text[4] = "###";
    wchar_t wide[3] = L"##";
    KEEL_CHECK_EQ(sscanf(" a\xe9", "%2c%C", text, wide), 2);
    KEEL_CHECK_STR(text, " a#");
    KEEL_CHECK(wide[0] == 0xe9 && wide[1] == '#');
    KEEL_CHECK_EQ(sscanf("ab", "%3c", text), 0);
}

KEEL_TEST(the_end_of_the_input_is_eof_only_before_anything_is_stored)
{
    int number;
    KEEL_CHECK_EQ(sscanf(" ", "%d", &number), EOF);
    KEEL_CHECK_EQ(sscanf("", "x"), EOF);
    KEEL_CHECK_EQ(sscanf("", " %n", &number), 0);
    KEEL_CHECK_EQ(sscanf("1", "%d %d", &number, &number), 1);
}

KEEL_TEST(positions_choose_the_targets)
{
    int day = 0, month = 0;
    KEEL_CHECK_EQ(sscanf("12/x/31", "%2$d/%*c/%1$d", &day, &month), 2);
    KEEL_CHECK(day == 31 && month == 12);
}

KEEL_TEST(a_bad_conversion_fails_with_einval)
{
    static const char *const formats[] = {"%y",   "%",     "%[a", "%[]", "%[^]",
                                          "%.2f", "%llld", "%ms", "%Ls", "%*d%9999999999d"};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        errno = 0;
        KEEL_CHECK_EQ(sscanf("1 1", formats[i], NULL), EOF);
        KEEL_CHECK_EQ(errno, EINVAL);
    }
}
