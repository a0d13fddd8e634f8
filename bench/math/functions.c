// lint: -DHARD_SAMPLES=1
/* Calls each math function on three kinds of operands. KIND_NAME's own cycles do not count.
 *   usual   sizes that a robot meets
 *   easy    sizes near 0 or 1, where a library can take short cuts
 *   any     edges and any bit pattern, for the worst case */
#include "math/support/operands.h"

enum { SAMPLES = 100 };

/* A size from 2^low up to 2^high. */
static float positive(int low, int high)
{
    uint32_t field = (uint32_t)(127 + low) + random_below((uint32_t)(high - low));
    return from_bits(field << 23 | random_word() >> 9);
}

static float either(int low, int high)
{
    uint32_t size = bits_of(positive(low, high));
    return from_bits(size | (random_word() & 0x80000000));
}

/* X(name, its arguments, a usual x, a usual y, an easy x, an easy y) */
#define FUNCTIONS(X)                                                                               \
    X(sqrtf, (x), positive(-8, 12), 0, positive(-1, 1), 0)                                         \
    X(sinf, (x), either(-2, 3), 0, either(-6, -1), 0)                                              \
    X(cosf, (x), either(-2, 3), 0, either(-6, -1), 0)                                              \
    X(sincosf, (x, &first, &second), either(-2, 3), 0, either(-6, -1), 0)                          \
    X(tanf, (x), either(-3, 1), 0, either(-6, -1), 0)                                              \
    X(asinf, (x), either(-4, 0), 0, either(-6, -1), 0)                                             \
    X(acosf, (x), either(-4, 0), 0, either(-6, -1), 0)                                             \
    X(atanf, (x), either(-8, 8), 0, either(-4, -2), 0)                                             \
    X(atan2f, (x, y), either(-8, 8), either(-8, 8), either(-3, -1), positive(1, 2))                \
    X(expf, (x), either(-4, 4), 0, either(-6, -2), 0)                                              \
    X(exp2f, (x), either(-4, 4), 0, either(-6, -2), 0)                                             \
    X(logf, (x), positive(-8, 12), 0, positive(-1, 1), 0)                                          \
    X(log2f, (x), positive(-8, 12), 0, positive(-1, 1), 0)                                         \
    X(log10f, (x), positive(-8, 12), 0, positive(-1, 1), 0)                                        \
    X(powf, (x, y), positive(-4, 4), either(-3, 2), positive(-1, 1), either(-3, -1))               \
    X(hypotf, (x, y), either(-8, 8), either(-8, 8), either(0, 1), either(0, 1))                    \
    X(fmodf, (x, y), either(0, 10), positive(0, 3), either(1, 3), positive(2, 3))                  \
    X(floorf, (x), either(-8, 8), 0, either(0, 8), 0)                                              \
    X(ceilf, (x), either(-8, 8), 0, either(0, 8), 0)                                               \
    X(roundf, (x), either(-8, 8), 0, either(0, 8), 0)                                              \
    X(truncf, (x), either(-8, 8), 0, either(0, 8), 0)                                              \
    X(lroundf, (x), either(-8, 8), 0, either(0, 8), 0)                                             \
    X(fminf, (x, y), either(-8, 8), either(-8, 8), positive(0, 1), positive(0, 1))                 \
    X(fmaxf, (x, y), either(-8, 8), either(-8, 8), positive(0, 1), positive(0, 1))

#define MEASURED __attribute__((noipa)) static void

static float first, second;

#define DEFINE(name, arguments, ...)                                                               \
    MEASURED usual_##name(float x, float y)                                                        \
    {                                                                                              \
        name arguments;                                                                            \
    }                                                                                              \
    MEASURED easy_##name(float x, float y)                                                         \
    {                                                                                              \
        name arguments;                                                                            \
    }                                                                                              \
    MEASURED any_##name(float x, float y)                                                          \
    {                                                                                              \
        name arguments;                                                                            \
    }
FUNCTIONS(DEFINE)

MEASURED usual_sqrt(double x)
{
    sqrt(x);
}

MEASURED easy_sqrt(double x)
{
    sqrt(x);
}

MEASURED any_sqrt(double x)
{
    sqrt(x);
}

int main(void)
{
#define CALL_ON_SAMPLES(name, arguments, usual_x, usual_y, easy_x, easy_y)                         \
    usual_##name(usual_x, usual_y);                                                                \
    easy_##name(easy_x, easy_y);
    for (int i = 0; i < SAMPLES; i++) {
        FUNCTIONS(CALL_ON_SAMPLES)
        usual_sqrt(positive(-8, 12));
        easy_sqrt(positive(-1, 1));
    }
#define CALL_ON_ANY(name, ...) any_##name(x, y);
    for (int i = 0; i < HARD_SAMPLES; i++) {
        float x = any_float(), y = any_partner(x);
        FUNCTIONS(CALL_ON_ANY)
        any_sqrt(any_double());
    }
    return 0;
}
