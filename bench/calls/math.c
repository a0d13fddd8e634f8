/* Calls each math function on three kinds of operands.
 *   usual   sizes that a robot meets
 *   easy    sizes near 0 or 1, where a library can take short cuts
 *   any     edges and any bit pattern, for the worst case */
#include "bench/workload.h"

/* The tests' operands have a generator of their own. */
#define random_state operand_state
#include "tests/math/support/operands.h"

#ifndef HARD_SAMPLES
#define HARD_SAMPLES 0
#endif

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

static float first, second;

#define DEFINE(name, arguments, ...)                                                               \
    MEASURED void call_##name(float x, float y)                                                    \
    {                                                                                              \
        name arguments;                                                                            \
    }                                                                                              \
    MEASURED void call_##name##_easy(float x, float y)                                             \
    {                                                                                              \
        name arguments;                                                                            \
    }                                                                                              \
    MEASURED void worst_##name##_worst(float x, float y)                                           \
    {                                                                                              \
        name arguments;                                                                            \
    }
FUNCTIONS(DEFINE)

MEASURED void call_sqrt(double x)
{
    sqrt(x);
}

MEASURED void call_sqrt_easy(double x)
{
    sqrt(x);
}

MEASURED void worst_sqrt_worst(double x)
{
    sqrt(x);
}

int main(void)
{
    operand_state = 0x9e3779b9u * SEED + 1;
#define CALL_ON_SAMPLES(name, arguments, usual_x, usual_y, easy_x, easy_y)                         \
    call_##name(usual_x, usual_y);                                                                 \
    call_##name##_easy(easy_x, easy_y);
    for (int i = 0; i < SAMPLES; i++) {
        FUNCTIONS(CALL_ON_SAMPLES)
        call_sqrt(positive(-8, 12));
        call_sqrt_easy(positive(-1, 1));
    }
#define CALL_ON_ANY(name, ...) worst_##name##_worst(x, y);
    for (int i = 0; i < HARD_SAMPLES; i++) {
        float x = any_float(), y = any_partner(x);
        FUNCTIONS(CALL_ON_ANY)
        worst_sqrt_worst(any_double());
    }
    return 0;
}
