// newlib's functions that format or scan a string.
// boards: each-library
// flags: -Os -g -fno-builtin -D_GNU_SOURCE -lc_nano -Wl,-u,_printf_float,-u,_scanf_float
#include <keel/test.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

KEEL_TEST(asprintf_prints_floats_and_long_longs)
{
    char *text = NULL;
    KEEL_CHECK_EQ(asprintf(&text, "%.2f %lld %s", 0.5, 5000000000, "end"), 19);
    KEEL_CHECK_STR(text, "0.50 5000000000 end");
    free(text);
    KEEL_CHECK_EQ(asprintf(&text, "%s", ""), 0);
    KEEL_CHECK_STR(text, "");
    free(text);
    KEEL_CHECK_EQ(asprintf(&text, "%100000000d", 1), -1);
}

KEEL_TEST(asnprintf_leaves_its_buffer_only_when_it_must)
{
    char buffer[4];
    size_t size = sizeof buffer;
    KEEL_CHECK(asnprintf(buffer, &size, "%g", 1.5) == buffer);
    KEEL_CHECK_STR(buffer, "1.5");
    size = sizeof buffer;
    char *text = asnprintf(buffer, &size, "%g", 1.25);
    KEEL_CHECK(text != buffer && size == 4);
    KEEL_CHECK_STR(text, "1.25");
    free(text);
}

KEEL_TEST(the_reentrant_forms_use_the_same_formatter)
{
    char text[8] = "unset";
    KEEL_CHECK_EQ(_snprintf_r(_REENT, text, 0, "%f", 1.0), 8);
    KEEL_CHECK_STR(text, "unset");
    KEEL_CHECK_EQ(_snprintf_r(_REENT, text, 5, "%f", 1.0), 8);
    KEEL_CHECK_STR(text, "1.00");
    KEEL_CHECK_EQ(_sprintf_r(_REENT, text, "%lld", -7LL), 2);
    KEEL_CHECK_STR(text, "-7");
}

/* Debian builds later versions of newlib-nano without it. */
#if __NEWLIB__ < 4
KEEL_TEST(swprintf_still_works)
{
    wchar_t text[8];
    KEEL_CHECK_EQ(swprintf(text, 8, L"%d %ls", 12, L"ab"), 5);
    KEEL_CHECK(wcscmp(text, L"12 ab") == 0);
    KEEL_CHECK(swprintf(text, 4, L"%d", 12345) < 0);
}
#endif

KEEL_TEST(newlibs_names_reach_keels_parsers)
{
    long long number = 0;
    float real = 0;
    KEEL_CHECK_EQ(_sscanf_r(_REENT, "-5000000000 0x1p-2", "%lld %a", &number, &real), 2);
    KEEL_CHECK(number == -5000000000 && real == 0.25f);
    KEEL_CHECK(_strtod_r(_REENT, "1e-300", NULL) == 1e-300);
    KEEL_CHECK(strtod_l("1e-300", NULL, NULL) == 1e-300 && strtof_l("1e-30", NULL, NULL) == 1e-30f);
    KEEL_CHECK(wcstod(L"1e-300", NULL) == 1e-300 && atoff("1e-30") == 1e-30f);
}
