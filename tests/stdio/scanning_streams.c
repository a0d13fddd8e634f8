// scanf on the console reads no further than it must, and leaves the rest to the next reader.
// boards: each-library
// flags: -Os -g -fno-builtin -Wl,--wrap=keel_console_write,--wrap=keel_console_read
#include <keel/test.h>
#include <stdio.h>

#include "support/console.h"

KEEL_TEST(the_byte_that_ends_a_field_is_read_next)
{
    long long number = 0;
    double real = 0;
    console.input = " -5000000000,0.1x12";
    KEEL_CHECK_EQ(scanf("%lld", &number), 1);
    KEEL_CHECK_EQ(fscanf(stdin, ",%lf", &real), 1);
    KEEL_CHECK(number == -5000000000 && real == 0.1);
    KEEL_CHECK_EQ(scanf("%lld", &number), 0);
    KEEL_CHECK_EQ(getchar(), 'x');
    KEEL_CHECK_EQ(scanf("%lld", &number), 1);
    KEEL_CHECK_EQ(scanf("%lld", &number), EOF);
}

/* One byte more would make a terminal wait for another key. */
KEEL_TEST(a_full_field_is_not_read_past)
{
    int number = 0, count = 0;
    char letter = 0;
    console.input = "123a;rest";
    KEEL_CHECK_EQ(scanf("%3d", &number), 1);
    KEEL_CHECK_STR(console.input, "a;rest");
    KEEL_CHECK_EQ(scanf("%c;%n", &letter, &count), 1);
    KEEL_CHECK_STR(console.input, "rest");
    KEEL_CHECK(number == 123 && letter == 'a' && count == 2);
}

KEEL_TEST(stdout_has_nothing_to_scan)
{
    int number;
    console.input = "1";
    KEEL_CHECK_EQ(fscanf(stdout, "%d", &number), EOF);
}
