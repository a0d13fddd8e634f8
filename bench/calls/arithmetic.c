/* The arithmetic that the compiler turns into calls, on three sets of operands. The tests check
 * the results. */
#include "bench/workload.h"

#ifndef HARD_SAMPLES
#define HARD_SAMPLES 0
#endif

static enum operands {
    USUAL,    /* random, from 2^-8 to 2^8 */
    ORDINARY, /* zero, or from 2^-30 to 2^30, with the patterns that cancel, carry and tie */
    ANY,      /* those patterns with every exponent, subnormals and NaNs included */
} operands;

static volatile union {
    uint64_t u64;
    uint32_t u32;
    int32_t i32;
    float f;
    double d;
} a, b, result;

static uint64_t random_bits(void)
{
    random_in(0, 1);
    uint64_t high = random_state;
    random_in(0, 1);
    return high << 32 | random_state;
}

/* `width` bits. */
static uint64_t pattern(unsigned width)
{
    const uint64_t all = -1ULL >> (64 - width);
    const uint64_t patterns[] = {random_bits(), 0,       1,
                                 all,           all - 1, 1ULL << random_in(0, width - 1)};
    return patterns[operands == USUAL ? 0 : random_in(0, 5)] & all;
}

static uint64_t real(unsigned fraction_width, unsigned bias)
{
    unsigned reach = operands == USUAL ? 8 : 30, limit = 2 * bias + 1;
    const unsigned exponents[] = {random_in(bias - reach, bias + reach - 1), 0, random_in(0, 2),
                                  random_in(limit - 2, limit), random_in(0, limit)};
    uint64_t top = exponents[operands == ANY ? random_in(0, 4) : 0] + random_in(0, 1) * (limit + 1);
    return operands != USUAL && random_in(0, 15) == 0
               ? 0
               : top << fraction_width | pattern(fraction_width);
}

static void choose_reals(unsigned fraction_width, unsigned bias)
{
    a.u64 = real(fraction_width, bias);
    b.u64 = real(fraction_width, bias);
    if (operands != USUAL && a.u64 != 0 && random_in(0, 3) == 0) {
        b.u64 = (a.u64 ^ (uint64_t)(2 * bias + 2) << fraction_width) + random_in(0, 2) - 1;
    }
}

static uint64_t integer(unsigned least_width, unsigned most_width)
{
    unsigned width = random_in(least_width, most_width);
    return pattern(width) | 1ULL << (width - 1);
}

/* A usual quotient has about half of the bits. */
static void choose_integers(unsigned width)
{
    a.u64 = integer(operands == USUAL ? width / 2 : 1, width - 1);
    b.u64 = integer(operands == USUAL ? 2 : 1, operands == USUAL ? width / 2 - 2 : width - 1);
    if (width == 32 && random_in(0, 1)) {
        a.i32 = -a.i32;
    }
}

#define FLOATS  choose_reals(23, 127)
#define DOUBLES choose_reals(52, 1023)
#define ROWS(X)                                                                                    \
    X(float_add, FLOATS, f, a.f + b.f)                                                             \
    X(float_multiply, FLOATS, f, (a.f) * (b.f))                                                    \
    X(float_divide, FLOATS, f, a.f / b.f)                                                          \
    X(float_compare, FLOATS, i32, a.f < b.f)                                                       \
    X(int_to_float, choose_integers(32), f, (float)a.i32)                                          \
    X(float_to_int, FLOATS, i32, (int32_t)a.f)                                                     \
    X(float_to_double, FLOATS, d, (double)a.f)                                                     \
    X(double_to_float, DOUBLES, f, (float)a.d)                                                     \
    X(double_add, DOUBLES, d, a.d + b.d)                                                           \
    X(double_multiply, DOUBLES, d, (a.d) * (b.d))                                                  \
    X(double_divide, DOUBLES, d, a.d / b.d)                                                        \
    X(double_compare, DOUBLES, i32, a.d < b.d)                                                     \
    X(int_to_double, choose_integers(32), d, (double)a.i32)                                        \
    X(double_to_int, DOUBLES, i32, (int32_t)a.d)                                                   \
    X(int64_to_float, choose_integers(64), f, (float)(int64_t)a.u64)                               \
    X(int64_to_double, choose_integers(64), d, (double)(int64_t)a.u64)                             \
    X(double_to_int64, DOUBLES, u64, (uint64_t)(int64_t)a.d)                                       \
    X(int_divide, choose_integers(32), i32, a.i32 / b.i32)                                         \
    X(uint64_divide, choose_integers(64), u64, a.u64 / b.u64)

#define DEFINE_ONE(name, type, operation)                                                          \
    MEASURED void name(void)                                                                       \
    {                                                                                              \
        result.type = operation;                                                                   \
    }
#define DEFINE(row, choose, ...)                                                                   \
    DEFINE_ONE(call_##row, __VA_ARGS__)                                                            \
    DEFINE_ONE(worst_##row##_worst_ordinary, __VA_ARGS__)                                          \
    DEFINE_ONE(worst_##row##_worst, __VA_ARGS__)
ROWS(DEFINE)

static void run(enum operands kind, int rounds)
{
    operands = kind;
    while (rounds--) {
#define CALL(row, choose, ...)                                                                     \
    choose;                                                                                        \
    (operands == USUAL ? call_##row                                                                \
     : operands == ANY ? worst_##row##_worst                                                       \
                       : worst_##row##_worst_ordinary)();
        ROWS(CALL)
    }
}

int main(void)
{
    restart_random();
    run(USUAL, 300);
    run(ORDINARY, HARD_SAMPLES);
    run(ANY, HARD_SAMPLES);
    return 0;
}
