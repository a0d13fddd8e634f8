// Holds each call to the stack that docs/printf.md states.
// boards: each-library
// small: each-library
// flags: -Os -g -fno-builtin -Wl,--wrap=keel_console_write,--wrap=keel_console_read
#include <float.h>
#include <keel/test.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { SNPRINTF_INTEGERS = 320, SNPRINTF_FLOATS = 688, FOR_A_STREAM = 96 };
enum { STRTOD = 1024, SCANF = 1024 };
enum { PAINT = 0x5a5aa5a5, PAINTED_WORDS = 288 };

static bool quiet;
static char text[40];

void __real_keel_console_write(const char *bytes, size_t length);

void __wrap_keel_console_write(const char *bytes, size_t length)
{
    if (!quiet) {
        __real_keel_console_write(bytes, length);
    }
}

/* A tie, which only the exact comparison can settle. */
#define TIE "9007199254740993.000000000000000000000000000000 "

int __wrap_keel_console_read(void)
{
    static size_t next;
    return TIE[next++ % (sizeof TIE - 1)];
}

/* Inlined, so that the call under test is the only thing below the stack pointer. */
static inline __attribute__((always_inline)) volatile uint32_t *paint(void)
{
    volatile uint32_t *top;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    for (int i = 1; i <= PAINTED_WORDS; i++) {
        top[-i] = PAINT;
    }
    quiet = true;
    return top;
}

static inline __attribute__((always_inline)) int bytes_used(const volatile uint32_t *top)
{
    int words = PAINTED_WORDS;
    while (top[-words] == PAINT) {
        words--;
    }
    quiet = false;
    return 4 * words;
}

#define CHECK_STACK(limit, call)                                                                   \
    do {                                                                                           \
        volatile uint32_t *top = paint();                                                          \
        (call);                                                                                    \
        int used = bytes_used(top);                                                                \
        printf("# %d bytes for %s\n", used, #call);                                                \
        KEEL_CHECK(used > 0 && used <= (limit));                                                   \
    } while (0)

/* The widths fill the room at the deepest point of each path. */
#define INTEGERS  "%#90llo %-90s %d", ~0ull, "text", 1
#define POSITIONS "%2$*1$d %1$90d", 1, 2
#define FLOATS    "%90.2f %90f %.400e %90a", 1.5, DBL_MAX, DBL_MIN, 1.0

KEEL_TEST(a_string_takes_the_stated_stack)
{
    CHECK_STACK(SNPRINTF_INTEGERS, snprintf(text, sizeof text, INTEGERS));
    CHECK_STACK(SNPRINTF_INTEGERS, snprintf(text, sizeof text, POSITIONS));
    CHECK_STACK(SNPRINTF_FLOATS, snprintf(text, sizeof text, FLOATS));
}

KEEL_TEST(a_stream_takes_the_stated_stack)
{
    CHECK_STACK(SNPRINTF_INTEGERS + FOR_A_STREAM, printf(INTEGERS));
    CHECK_STACK(SNPRINTF_FLOATS + FOR_A_STREAM, printf(FLOATS));
    CHECK_STACK(SNPRINTF_FLOATS + FOR_A_STREAM, fprintf(stderr, FLOATS));
}

KEEL_TEST(reading_takes_the_stated_stack)
{
    double real;
    CHECK_STACK(STRTOD, strtod(TIE, NULL));
    CHECK_STACK(SCANF, sscanf(TIE, "%lg", &real));
    CHECK_STACK(SCANF, scanf("%lg", &real));
}
