// --printf=int leaves the floating-point converters out, and says so if one is needed.
// boards: each-library
// options: --printf=int
// flags: -Os -g -fno-builtin
#include <keel/test.h>
#include <stdio.h>
#include <stdlib.h>

static char text[32];

KEEL_TEST(integers_are_as_ever)
{
    int number = 0;
    KEEL_CHECK_EQ(snprintf(text, sizeof text, "%lld %s", -5000000000, "f"), 13);
    KEEL_CHECK_STR(text, "-5000000000 f");
    KEEL_CHECK_EQ(sscanf("42", "%d", &number), 1);
    KEEL_CHECK_EQ(number, 42);
}

KEEL_TEST(strtod_is_as_ever)
{
    KEEL_CHECK(strtod("1.5", NULL) == 1.5);
}

KEEL_TEST(every_floating_conversion_panics)
{
    static const char *const formats[] = {"%f", "%E", "%g", "%a", "%8.2Lf"};
    for (volatile int i = 0; i < 5; i++) {
        KEEL_EXPECT_PANIC(KEEL_PANIC_NO_FLOAT, snprintf(text, sizeof text, formats[i], 1.0));
    }
    float real;
    KEEL_EXPECT_PANIC(KEEL_PANIC_NO_FLOAT, sscanf("1.5", "%f", &real));
}
