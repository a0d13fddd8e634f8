// flags: -Os -g -fno-builtin -D_GNU_SOURCE -lc_nano
// boards: lm3s6965evb microbit mps2-an386 versatilepb-thumb
/* The functions for which newlib allocates behind the caller's back. Here that would panic. */
#include <errno.h>
#include <keel/heap.h>
#include <keel/test.h>
#include <locale.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>

char *ecvtbuf(double, int, int *, int *, char *);
char *ecvt(double, int, int *, int *), *fcvt(double, int, int *, int *), *gcvt(double, int, char *);

__attribute__((constructor)) static void seal(void)
{
    setenv("TZ", "EST5", 1);
    keel_heap_seal(true);
}

KEEL_TEST(rand_gives_newlibs_numbers)
{
    KEEL_CHECK_EQ(rand(), 1481765933);
    KEEL_CHECK_EQ(random(), 1085377743);
    srand(1);
    KEEL_CHECK_EQ(rand(), 1481765933);
    srandom(0);
    KEEL_CHECK_EQ(rand(), 0);
}

KEEL_TEST(rand48_gives_the_numbers_of_posix)
{
    srand48(0);
    KEEL_CHECK_EQ(lrand48(), 366850414);
    KEEL_CHECK_EQ(mrand48(), -1074162815);
    KEEL_CHECK_NEAR(drand48(), 0.0963716556, 1e-10);

    unsigned short state[] = {0x330e, 0, 0};
    lcong48((unsigned short[]){1, 2, 3, 2, 0, 0, 1});
    KEEL_CHECK_EQ(mrand48(), 0x60004);
    KEEL_CHECK_EQ(seed48(state)[0], 3);
    KEEL_CHECK_EQ(lrand48(), 366850414);
    KEEL_CHECK_EQ(nrand48(state), 366850414);
    KEEL_CHECK_EQ(jrand48(state), -1074162815);
    KEEL_CHECK_NEAR(erand48(state), 0.0963716556, 1e-10);
}

KEEL_TEST(dates)
{
    char text[40];
    time_t when = 1798761600;
    KEEL_CHECK_STR(asctime(gmtime(&when)), "Fri Jan  1 00:00:00 2027\n");
    KEEL_CHECK_STR(ctime(&when), "Thu Dec 31 19:00:00 2026\n");
    strftime(text, sizeof text, "%F %Z %z", localtime(&when));
    KEEL_CHECK_STR(text, "2026-12-31 EST -0500");
    KEEL_CHECK_EQ(mktime(localtime(&when)), when);
}

static int caught;

static void catch_signal(int number)
{
    caught = number;
}

KEEL_TEST(signals)
{
    KEEL_CHECK(signal(SIGUSR2, catch_signal) == SIG_DFL);
    KEEL_CHECK(raise(SIGUSR2) == 0 && caught == SIGUSR2);
    KEEL_CHECK(signal(SIGUSR2, SIG_IGN) == SIG_DFL && raise(SIGUSR2) == 0);
    KEEL_CHECK(signal(NSIG, SIG_IGN) == SIG_ERR && raise(-1) == -1 && errno == EINVAL);
    KEEL_CHECK_STR(strsignal(SIGHUP), "Hangup");
    KEEL_CHECK_STR(strsignal(SIGTERM), "Terminated");
    KEEL_CHECK_STR(strsignal(SIGUSR2), "User defined signal 2");
    KEEL_CHECK_STR(strsignal(NSIG), "Unknown signal");
}

static const char *digits_of(char *convert(double, int, int *, int *), double value, int count)
{
    static char text[40];
    int point, negative;
    const char *digits = convert(value, count, &point, &negative);
    snprintf(text, sizeof text, "%c%s %d", negative ? '-' : '+', digits, point);
    return text;
}

KEEL_TEST(digits_of_doubles)
{
    char text[20];
    KEEL_CHECK_STR(digits_of(ecvt, -1234.56, 5), "-12346 4");
    KEEL_CHECK_STR(digits_of(ecvt, 0.000999, 2), "+10 -2");
    KEEL_CHECK_STR(digits_of(ecvt, 0, 3), "+000 1");
    KEEL_CHECK_STR(digits_of(ecvt, 25, 0), "+ 2");
    KEEL_CHECK_STR(digits_of(ecvt, -INFINITY, 5), "-inf 0");
    KEEL_CHECK_STR(digits_of(fcvt, 1200.456, 2), "+120046 4");
    KEEL_CHECK_STR(digits_of(fcvt, 0.00123, 4), "+12 -2");
    KEEL_CHECK_STR(digits_of(fcvt, 0.5, 2), "+50 0");
    KEEL_CHECK_STR(digits_of(fcvt, 0, 2), "+000 1");
    KEEL_CHECK_STR(gcvt(-1234.56, 5, text), "-1234.6");
    int point, negative;
    KEEL_CHECK_EQ(strlen(fcvt(-1.7e308, 1000, &point, &negative)), 309 + 40);
    KEEL_CHECK_EQ(strlen(ecvt(-1.7e-308, 1000, &point, &negative)), 40);
    KEEL_CHECK(ecvtbuf(1, 2, &point, &negative, text) == text);
}

KEEL_TEST(text)
{
    char bytes[4];
    wchar_t wide[4];
    KEEL_CHECK_STR(l64a(123456), ".7S");
    KEEL_CHECK_STR(l64a(-1), "zzzzz1");
    KEEL_CHECK(btowc(EOF) == WEOF && btowc(200) == 200 && wctob(200) == 200 && wctob(256) == EOF);
    KEEL_CHECK(mbstowcs(wide, "ab", 4) == 2 && wcstombs(bytes, wide, 4) == 2);
    KEEL_CHECK(mblen("a", 1) == 1 && mbrtowc(wide, "a", 1, NULL) == 1);
    KEEL_CHECK(wcrtomb(bytes, 'a', NULL) == 1 && wctomb(bytes, 'a') == 1);
    KEEL_CHECK(wcstod(L"1.2345678901234567e30", NULL) == 1.2345678901234567e30);
    KEEL_CHECK(wcstof(L"0.1", NULL) == 0.1f && wcstold(L"0.1", NULL) == 0.1L);
    KEEL_CHECK_STR(setlocale(LC_ALL, "C"), "C");
    KEEL_CHECK_STR(localeconv()->decimal_point, ".");
}

char *_user_strerror(int number, int internal, int *error)
{
    return number == 2000 ? "Wheel stuck" : NULL;
}

KEEL_TEST(errors_have_words)
{
    char text[20];
    KEEL_CHECK_STR(strerror(0), "Success");
    KEEL_CHECK_STR(strerror(EOVERFLOW), "Value too large");
    const char *last = strerror(EOWNERDEAD);
    KEEL_CHECK(strcmp(last, "Previous owner died") == 0 || strcmp(last, "EOWNERDEAD") == 0);
    KEEL_CHECK_STR(strerror_r(EIO, text, sizeof text), "I/O error");
    KEEL_CHECK_STR(strerror(2000), "Wheel stuck");
    KEEL_CHECK_STR(strerror(256 + EIO), "Unknown error");
}
