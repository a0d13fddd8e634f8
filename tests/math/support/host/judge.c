// lint: host
/* Holds libc/math, built for the host, to the host's double functions.
 *   judge sample COUNT SEED   every function on seeded operands, with errno
 *   judge sweep STRIDE [NAME] the one-argument functions on every STRIDE-th block of floats
 * Each line gives a function, the operands tried, and its worst error in units in the last place.
 */
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "math/support/operands.h"

enum { BLOCK = 512 };

/* The name sqrt is keel's here. This is the host's instruction. */
static double true_root(double x)
{
    return __builtin_sqrt(x);
}

static double saturated(double x)
{
    return isnan(x) ? 0 : x > INT32_MAX ? INT32_MAX : x < INT32_MIN ? INT32_MIN : round(x) + 0.0;
}

static double least(double x, double y)
{
    return x == y && signbit(y) ? y : x == y ? x : fmin(x, y);
}

static double greatest(double x, double y)
{
    return -least(-x, -y);
}

struct function {
    const char *name;
    float (*unary)(float);
    double (*unary_reference)(double);
    float (*binary)(float, float);
    double (*binary_reference)(double, double);
    void (*block)(uint32_t start, float *got);
    void (*exact_block)(uint32_t start, float *want);
    double allowed;
    double worst;
    float worst_x, worst_y;
    uint64_t tried;
};

/* A call through a pointer for each float would double the sweep's time. */
#define EACH_IN_BLOCK(name, f, type)                                                               \
    __attribute__((flatten)) static void name(uint32_t start, float *results)                      \
    {                                                                                              \
        for (uint32_t i = 0; i < BLOCK; i++) {                                                     \
            results[i] = (float)f((type)from_bits(start + i));                                     \
        }                                                                                          \
    }
#define BLOCKS(f, reference, ulps)                                                                 \
    EACH_IN_BLOCK(f##_block, f, float) EACH_IN_BLOCK(f##_wanted, reference, double)
UNARY(BLOCKS)

#define UNARY_ROW(f, reference, ulps)                                                              \
    {.name = #f,                                                                                   \
     .unary = (f),                                                                                 \
     .unary_reference = (reference),                                                               \
     .block = f##_block,                                                                           \
     .exact_block = f##_wanted,                                                                    \
     .allowed = (ulps)},
#define BINARY_ROW(f, reference, ulps)                                                             \
    {.name = #f, .binary = (f), .binary_reference = (reference), .allowed = (ulps)},
static struct function functions[] = {UNARY(UNARY_ROW) BINARY(BINARY_ROW){0}};

/* The gap between the floats on either side of a finite value. */
static double unit_at(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits &= 0x7ffull << 52;
    memcpy(&value, &bits, sizeof bits);
    return value < 0x1p-126 ? 0x1p-149 : value * 0x1p-23;
}

/* Only the nearest float will do for an exact function, for 0 and for an overflow. With two
 * arguments a result can lie at the very brink of overflow, where infinity counts as 2^128. */
static double error_of(const struct function *f, float got, double want)
{
    bool exact = f->allowed == 0;
    float nearest = (float)want;
    if (isnan(want) || isnan(got)) {
        return isnan(want) && isnan(got) ? 0 : INFINITY;
    }
    if (!exact && f->binary && fabs(want) < 0x1p128 && (isinf(got) || isinf(nearest))) {
        return fabs((isinf(got) ? copysign(0x1p128, got) : got) - want) / unit_at(want);
    }
    if (exact || want == 0 || isinf(nearest) || !signbit(got) != !signbit(want)) {
        return bits_of(got) == bits_of(nearest) ? 0 : INFINITY;
    }
    return fabs(got - want) / unit_at(want);
}

static void record(struct function *f, double error, float x, float y)
{
    if (error > f->worst) {
        f->worst = error;
        f->worst_x = x;
        f->worst_y = y;
    }
}

/* newlib's rule. It spares the sine of infinity and its like, and a tiny angle from atan2f. */
static int wanted_errno(const struct function *f, float x, float y, float got)
{
    bool finite = isfinite(x) && isfinite(y);
    double (*unary)(double) = f->unary_reference;
    if (isnan(got)) {
        bool spared =
            unary == sin || unary == cos || unary == tan || (f->binary == fmodf && y != 0);
        return isnan(x) || isnan(y) || spared ? 0 : EDOM;
    }
    bool can_underflow = unary == exp || unary == exp2 || (f->binary == powf && x != 0);
    return finite && (isinf(got) || (got == 0 && can_underflow)) ? ERANGE : 0;
}

static void sample(struct function *f, uint64_t count)
{
    for (; f->tried < count; f->tried++) {
        float x = any_float(), y = f->unary ? 0 : any_partner(x);
        double want = f->unary ? f->unary_reference(x) : f->binary_reference(x, y);
        errno = 0;
        float got = f->unary ? f->unary(x) : f->binary(x, y);
        bool errno_is_right = errno == wanted_errno(f, x, y, got);
        record(f, errno_is_right ? error_of(f, got, want) : INFINITY, x, y);
    }
}

static bool sample_double_root(uint64_t count)
{
    for (uint64_t i = 0; i < count; i++) {
        double x = any_double(), want = true_root(x);
        errno = 0;
        double got = sqrt(x);
        bool same = isnan(want) ? isnan(got) : got == want && !signbit(got) == !signbit(want);
        if (!same || errno != (x < 0 ? EDOM : 0)) {
            printf("sqrt(%a) gives %a and errno %d FAILS\n", x, got, errno);
            return false;
        }
    }
    printf("%-14s %10llu 0.000\n", "sqrt", (unsigned long long)count);
    return true;
}

/* A call of the reference for each float would take hours. The next two make a block of values from
 * a few calls, good to about 2^-38 of each, and leave a NaN wherever they cannot. */

/* By the sum of the block's first angle and a multiple of its step. */
static void add_angles(double (*reference)(double), const float *x, double *want)
{
    static double step, sines[BLOCK], cosines[BLOCK];
    if (step != (double)x[1] - x[0]) {
        step = (double)x[1] - x[0];
        for (int i = 0; i < BLOCK; i++) {
            sines[i] = sin(step * i);
            cosines[i] = cos(step * i);
        }
    }
    double first_sine = sin((double)x[0]), first_cosine = cos((double)x[0]);
    double least_sine = fmin(fabs((double)x[0]), 1) * 0x1p-12;
    for (int i = 0; i < BLOCK; i++) {
        double sine = first_sine * cosines[i] + first_cosine * sines[i];
        double cosine = first_cosine * cosines[i] - first_sine * sines[i];
        double value = reference == sin ? sine : reference == cos ? cosine : sine / cosine;
        want[i] = ((fabs(sine) > least_sine) & (fabs(cosine) > 0x1p-12)) ? value : NAN;
    }
}

/* By a parabola through three values, if it also meets a fourth. */
static void interpolate(double (*reference)(double), const float *x, double *want)
{
    const int middle = BLOCK / 2, last = BLOCK - 1, fourth = BLOCK / 5;
    double first = reference(x[0]), end = reference(x[last]);
    double slope = (reference(x[middle]) - first) / middle;
    double bend = ((end - first) / last - slope) / (last - middle);
    double miss = first + fourth * (slope + (fourth - middle) * bend) - reference(x[fourth]);
    if (!(fabs(miss) <= fmin(fabs(first), fabs(end)) * 0x1p-39)) {
        first = NAN;
    }
    for (int i = 0; i < BLOCK; i++) {
        want[i] = first + i * (slope + (i - middle) * bend);
    }
}

/* Whether the reference is NaN or rounds to infinity at both ends, or is 0 there. No function here
 * is anything else between two such floats of one block. */
static bool is_flat(double first, double last)
{
    return (isnan(first) && isnan(last)) || (isinf((float)first) && (float)first == (float)last) ||
           (first == 0 && last == 0);
}

static int differs(float got, float want)
{
    return (bits_of(got) != bits_of(want)) & (!isnan(got) | !isnan(want));
}

static void compare_exactly(struct function *f, const float *x, const float *got, const float *want)
{
    int any = 0;
    for (int i = 0; i < BLOCK; i++) {
        any |= differs(got[i], want[i]);
    }
    for (int i = 0; any && i < BLOCK; i++) {
        record(f, differs(got[i], want[i]) ? INFINITY : 0, x[i], 0);
    }
}

static void sweep_block(struct function *f, uint32_t start)
{
    float x[BLOCK], got[BLOCK], nearest[BLOCK];
    double want[BLOCK], (*reference)(double) = f->unary_reference;
    for (uint32_t i = 0; i < BLOCK; i++) {
        x[i] = from_bits(start + i);
    }
    f->block(start, got);
    f->tried += BLOCK;
    double first = reference(x[0]);
    if (is_flat(first, reference(x[BLOCK - 1]))) {
        for (int i = 0; i < BLOCK; i++) {
            nearest[i] = (float)first;
        }
        return compare_exactly(f, x, got, nearest);
    }
    if (f->allowed == 0) {
        f->exact_block(start, nearest);
        return compare_exactly(f, x, got, nearest);
    }
    bool periodic = reference == sin || reference == cos || reference == tan;
    (periodic ? add_angles : interpolate)(reference, x, want);

    /* What may be a new worst goes to the reference itself. */
    int64_t doubted[BLOCK], any = 0;
    for (int i = 0; i < BLOCK; i++) {
        doubted[i] = !(fabs(got[i] - want[i]) <= f->worst * unit_at(want[i])) |
                     !(fabs(want[i]) < 0x1.fffffep127) | (want[i] == 0) |
                     (copysign(1, got[i]) != copysign(1, want[i]));
        any |= doubted[i];
    }
    for (int i = 0; any && i < BLOCK; i++) {
        if (doubted[i]) {
            record(f, error_of(f, got[i], reference(x[i])), x[i], 0);
        }
    }
}

static bool report(const struct function *f)
{
    bool holds = f->worst == 0 || f->worst < f->allowed;
    printf("%-14s %10llu %.3f at %a %a%s\n", f->name, (unsigned long long)f->tried, f->worst,
           f->worst_x, f->worst_y, holds ? "" : " FAILS");
    fflush(stdout);
    return holds;
}

int main(int argc, char **argv)
{
    bool sampling = argc == 4 && strcmp(argv[1], "sample") == 0, holds = true;
    uint64_t number = argc > 2 ? strtoull(argv[2], NULL, 0) : 0;
    if (number == 0 || (!sampling && strcmp(argv[1], "sweep") != 0)) {
        fputs("usage: judge sample COUNT SEED | judge sweep STRIDE [NAME]\n", stderr);
        return 2;
    }
    if (sampling) {
        random_state = (uint32_t)strtoul(argv[3], NULL, 0) * 2 + 1;
        holds = sample_double_root(number);
    }
    for (struct function *f = functions; f->name && (sampling || f->unary); f++) {
        if (!sampling && argc > 3 && strcmp(argv[3], f->name) != 0) {
            continue;
        }
        if (sampling) {
            sample(f, number);
        }
        for (uint64_t start = 0; !sampling && start >> 32 == 0; start += number * BLOCK) {
            sweep_block(f, (uint32_t)start);
        }
        holds &= report(f);
    }
    return !holds;
}
