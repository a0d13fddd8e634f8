// <inttypes.h> has all of its macros when it is the first header, and each suits its type.
// boards: lm3s6965evb
// small: none
// flags: -Os -g -fno-builtin -Werror=format
#include <inttypes.h>

#include <keel/test.h>
#include <stdio.h>

#define CHECK_ROUND_TRIP(type, name, text)                                                         \
    do {                                                                                           \
        type value = 0;                                                                            \
        char printed[24];                                                                          \
        KEEL_CHECK_EQ(sscanf(text, "%" SCN##name, &value), 1);                                     \
        snprintf(printed, sizeof printed, "%" PRI##name, value);                                   \
        KEEL_CHECK_STR(printed, text);                                                             \
    } while (0)

KEEL_TEST(the_widest_types_have_macros)
{
    CHECK_ROUND_TRIP(uint64_t, u64, "1099511627776");
    CHECK_ROUND_TRIP(int_least64_t, dLEAST64, "-1099511627776");
    CHECK_ROUND_TRIP(uint_fast64_t, xFAST64, "ff00000000");
    CHECK_ROUND_TRIP(intmax_t, dMAX, "-1099511627776");
}

KEEL_TEST(so_do_the_narrowest)
{
    CHECK_ROUND_TRIP(uint8_t, u8, "200");
    CHECK_ROUND_TRIP(int_least8_t, dLEAST8, "-100");
    CHECK_ROUND_TRIP(uint_fast8_t, xFAST8, "c3");
}
