// Holds each call to the stack that docs/printf.md states.
// boards: each-library
// small: each-library
// flags: -Os -g -fno-builtin -Wl,--wrap=keel_console_write
#include <float.h>
#include <keel/test.h>
#include <stdbool.h>
#include <stdio.h>

enum { SNPRINTF_INTEGERS = 288, SNPRINTF_FLOATS = 624, FOR_A_STREAM = 112 };
enum { PAINT = 0x5a5aa5a5, PAINTED_WORDS = 192 };

static bool quiet;
static char text[40];

void __real_keel_console_write(const char *bytes, size_t length);

void __wrap_keel_console_write(const char *bytes, size_t length)
{
    if (!quiet) {
        __real_keel_console_write(bytes, length);
    }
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
#define INTEGERS "%#90llo %-90s %d", ~0ull, "text", 1
#define FLOATS   "%90.2f %90f %.400e %90a", 1.5, DBL_MAX, DBL_MIN, 1.0

KEEL_TEST(a_string_takes_the_stated_stack)
{
    CHECK_STACK(SNPRINTF_INTEGERS, snprintf(text, sizeof text, INTEGERS));
    CHECK_STACK(SNPRINTF_FLOATS, snprintf(text, sizeof text, FLOATS));
}

KEEL_TEST(a_stream_takes_the_stated_stack)
{
    CHECK_STACK(SNPRINTF_INTEGERS + FOR_A_STREAM, printf(INTEGERS));
    CHECK_STACK(SNPRINTF_FLOATS + FOR_A_STREAM, printf(FLOATS));
    CHECK_STACK(SNPRINTF_FLOATS + FOR_A_STREAM, fprintf(stderr, FLOATS));
}
