/* Prints a digest of each function's results. A core must print what the host's build does, which
 * carries the host's proof over to it. */
#include <stdio.h>

#include "operands.h"

enum { SAMPLES = 4000 };

static uint32_t digest;

static void absorb(uint32_t word)
{
    digest = (digest << 5 | digest >> 27) * 0x9e3779b1u + word;
}

static void absorb_float(float value)
{
    absorb(bits_of(value) << 1 > 0xff000000 ? 1 : bits_of(value));
}

static void report(const char *name)
{
    printf("%s %08lx\n", name, (unsigned long)digest);
    digest = 0;
}

#define DIGEST(name, ...)                                                                          \
    for (int i = 0; i < SAMPLES; i++) {                                                            \
        float x = any_float();                                                                     \
        absorb_float(name(__VA_ARGS__));                                                           \
    }                                                                                              \
    report(#name);
#define DIGEST_UNARY(name, ...)  DIGEST(name, x)
#define DIGEST_BINARY(name, ...) DIGEST(name, x, any_partner(x))

int main(void)
{
    UNARY(DIGEST_UNARY)
    BINARY(DIGEST_BINARY)
    for (int i = 0; i < SAMPLES; i++) {
        double root = sqrt(any_double());
        uint32_t words[2] = {0, 0};
        if (!isnan(root)) {
            memcpy(words, &root, sizeof words);
        }
        absorb(words[0]);
        absorb(words[1]);
    }
    report("sqrt");
    return 0;
}
