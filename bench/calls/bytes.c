/* The memory and string functions, on short and long inputs, aligned and at any offset. */
#include <stdlib.h>
#include <string.h>

#include "bench/workload.h"

enum { ROOM = 2112, SHORT_ROUNDS = 64, LONG_ROUNDS = 16 };

static _Alignas(8) char from[ROOM], to[ROOM];
static int wrong;

/* Defines a step that runs one function on `n` bytes and checks it. `source` is a string of that
 * length, and the steps before have left the same in `target`. */
#define STEP(name, shape, call, expected)                                                          \
    MEASURED int call_##name##_##shape(char *target, const char *source, size_t n)                 \
    {                                                                                              \
        return (call) != (expected);                                                               \
    }
#define STEPS(step, shape)                                                                         \
    step(memcpy, shape, memcpy(target, source, n), target)                                         \
        step(memcmp, shape, memcmp(target, source, n), 0)                                          \
            step(strcpy, shape, strcpy(target, source), target)                                    \
                step(strcmp, shape, strcmp(target, source), 0)                                     \
                    step(strncmp, shape, strncmp(target, source, n), 0)                            \
                        step(strlen, shape, strlen(source), n)                                     \
                            step(strchr, shape, strchr(source, '~'), source + n - 1)               \
                                step(memchr, shape, memchr(source, '~', n), source + n - 1)        \
                                    step(memmove, shape, memmove(target + gap(source), target, n), \
                                         target + gap(source))                                     \
                                        step(memset, shape, memset(target, 0, n), target)
#define RUN(name, shape, call, expected) wrong |= call_##name##_##shape(target, source, n);

/* How far memmove shifts a buffer up: a whole number of words only for an aligned source. */
static size_t gap(const char *source)
{
    return 8 + (uintptr_t)source % 4;
}

static const char *spell(char *text, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        text[i] = (char)('0' + i % 64);
    }
    text[n - 1] = '~';
    text[n] = '\0';
    return text;
}

#define SHAPE(shape, rounds, shortest, longest, skew)                                              \
    STEPS(STEP, shape)                                                                             \
    static void run_##shape(void)                                                                  \
    {                                                                                              \
        for (int round = 0; round < (rounds); round++) {                                           \
            size_t n = random_in(shortest, longest);                                               \
            const char *source = spell(from + random_in(0, skew), n);                              \
            char *target = to + random_in(0, skew);                                                \
            STEPS(RUN, shape)                                                                      \
        }                                                                                          \
    }

// NOLINTBEGIN(clang-analyzer-security.*,bugprone-not-null-terminated-result): both buffers have
// room
SHAPE(short, SHORT_ROUNDS, 1, 32, 0)
SHAPE(short_skewed, SHORT_ROUNDS, 1, 32, 3)
SHAPE(long, LONG_ROUNDS, 256, 2048, 0)
SHAPE(long_skewed, LONG_ROUNDS, 256, 2048, 3)
// NOLINTEND(clang-analyzer-security.*,bugprone-not-null-terminated-result)

MEASURED int call_atoi(const char *text)
{
    return atoi(text);
}

MEASURED long call_strtol(const char *text)
{
    return strtol(text, NULL, 0);
}

MEASURED const char *call_strstr(const char *text, const char *wanted)
{
    return strstr(text, wanted);
}

MEASURED char *call_strtok(char *text)
{
    return strtok(text, ",*");
}

/* A line from a satellite receiver, as firmware takes it apart. */
static void run_parsing(void)
{
    char line[] = "$GNRMC,142309,A,5231,N,-1324,E,17,284,150327,-3,2000000011*6C";
    wrong |= !call_strstr(line, ",E,") || !call_strstr(line, "*6") || call_strstr(line, "ERROR");
    for (char *field = call_strtok(line); field; field = call_strtok(NULL)) {
        wrong |= call_atoi(field) != call_strtol(field);
    }
}

int main(void)
{
    restart_random();
    run_short();
    run_short_skewed();
    run_long();
    run_long_skewed();
    run_parsing();
    return wrong;
}
