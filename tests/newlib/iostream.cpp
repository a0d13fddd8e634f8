// flags: -Os -lstdc++_nano -Wno-psabi
// boards: mps2-an386
// small: none
// stdout: narrow 1
// stdout: wide 2
/* <iostream> needs wide functions that newlib-nano 4 lacks. */
#include <cstdio>
#include <ctime>
#include <cwchar>
#include <iostream>

#include "support/machine.h"

int main()
{
    std::cout << "narrow " << 1 << std::endl;
    std::wcout << L"wide " << 2 << std::endl;

    char bytes[] = "a\xe9";
    FILE *file = fmemopen(bytes, 2, "r");
    REQUIRE((getwc)(file) == L'a' && ungetwc(L'b', file) == L'b' && (getwc)(file) == L'b');
    REQUIRE((getwc)(file) == 0xe9);
    REQUIRE((getwc)(file) == WEOF);

    wchar_t text[12];
    time_t when = 0;
    REQUIRE(wcsftime(text, 12, L"%F", gmtime(&when)) == 10 && wcscmp(text, L"1970-01-01") == 0);
    REQUIRE(swprintf(text, 6, L"%ls\xe9%d", L"ab", 12) == 5 && wcscmp(text, L"ab\u00e912") == 0);
    REQUIRE(swprintf(text, 5, L"%d", 12345) < 0);
}
