// lint: host
/* usage: host BATCHES SEED | qemu-arm device | host BATCHES
 * The first writes calls, and the last holds their results to the host's own arithmetic. */
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "routines.h"

/* The device fills in `out` from r0-r3, and `flags` from the status register. */
struct call {
    uint32_t in[4], out[4], flags, routine;
};
enum { BATCH = 1024 };

typedef float f32;
typedef double f64;
typedef int32_t i32, none;
typedef uint32_t u32, flags;
typedef int64_t i64;
typedef uint64_t u64;
typedef u32 two32;
typedef u64 two64;

static u64 state;

static u64 random_bits(void)
{
    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}

static unsigned below(unsigned limit)
{
    return (unsigned)(random_bits() >> 32) % limit;
}

static u64 one_bit(void)
{
    return 1ULL << below(64);
}

/* Long runs of one digit make the ties, the carries and the wrong guesses at a quotient. */
static u64 pattern(void)
{
    u64 bits = random_bits(), first = one_bit(), second = one_bit();
    switch (below(8)) {
    case 0:
        return 0;
    case 1:
        return bits << below(64);
    case 2:
        return bits >> below(64);
    case 3:
        return first ^ second;
    case 4:
        return -first ^ -second ^ -one_bit();
    default:
        return bits;
    }
}

static u64 awkward(void)
{
    return below(4) ? pattern() : ~pattern();
}

/* Favours the ends of the range, and the edges of the ranges that the fast paths take. */
static u64 real(unsigned fraction_width, unsigned exponent_width)
{
    unsigned limit = 1U << exponent_width;
    const unsigned exponents[] = {0,
                                  limit - 1,
                                  below(limit),
                                  below(70),
                                  limit - below(20),
                                  limit / 4 * below(4) + below(7) - 3,
                                  limit / 2 + below(70),
                                  limit / 2 + below(320) - 160,
                                  limit / 2 + below(32) - 16,
                                  limit / 2 + below(4) - 2};
    u64 top = below(2) * limit + exponents[below(10)] % limit;
    return top << fraction_width | awkward() >> (64 - fraction_width);
}

/* The bits below a result's last: none or a half, and perhaps one bit more or less. */
static u64 near_tie(unsigned width)
{
    return ((u64)below(2) << (width - 1)) + ((below(3) - 1ULL) << below(width));
}

/* A fraction whose product with that of `other` ends near a tie. */
static u64 tying_factor(u64 other, unsigned width)
{
    unsigned zeros = (unsigned)__builtin_ctzll(other | 1ULL << width);
    u64 odd = other >> zeros | 1, inverse = odd;
    for (int i = 0; i < 5; i++) {
        inverse *= 2 - odd * inverse;
    }
    return (near_tie(width) >> zeros) * inverse;
}

/* One that overlaps `other`, so that their sum ends near a tie. */
static u64 tying_term(u64 other, unsigned width)
{
    unsigned distance = 1 + below(width + 3);
    u64 fraction = awkward() << distance ^ near_tie(distance);
    return ((other >> width) - distance) << width | (fraction & ((1ULL << width) - 1));
}

#define DEFINE_REAL(type, integer, fraction_width, exponent_width)                                 \
    static type any_##type(void)                                                                   \
    {                                                                                              \
        integer bits = (integer)real(fraction_width, exponent_width);                              \
        type value;                                                                                \
        memcpy(&value, &bits, sizeof value);                                                       \
        return value;                                                                              \
    }                                                                                              \
    /* Often one that cancels the other, or makes a result land near a tie or a chosen value. */   \
    static type beside_##type(type other)                                                          \
    {                                                                                              \
        type any = any_##type();                                                                   \
        const type choices[] = {other, -other, any / other, other / any, any - other};             \
        integer bits, near, others, fraction = ((integer)1 << (fraction_width)) - 1;               \
        memcpy(&bits, &any, sizeof bits);                                                          \
        memcpy(&near, &choices[below(5)], sizeof near);                                            \
        memcpy(&others, &other, sizeof others);                                                    \
        const u64 results[] = {                                                                    \
            bits, near + below(3) - 1, near + (awkward() >> (63 - below((fraction_width) + 6))),   \
            (bits & ~fraction) | (tying_factor(others, fraction_width) & fraction),                \
            tying_term(others, fraction_width) ^ (u64)below(2) << (sizeof bits * 8 - 1)};          \
        bits = (integer)results[below(5)];                                                         \
        memcpy(&any, &bits, sizeof bits);                                                          \
        return any;                                                                                \
    }
DEFINE_REAL(f32, u32, 23, 8)
DEFINE_REAL(f64, u64, 52, 11)

#define DEFINE_INTEGER(type)                                                                       \
    static type any_##type(void)                                                                   \
    {                                                                                              \
        u64 bits = awkward() >> (64 - sizeof(type) * 8) >> below(2) * below(sizeof(type) * 8);     \
        return (type)(below(4) ? bits : -bits);                                                    \
    }                                                                                              \
    /* One that leaves a remainder near 0 or near itself. */                                       \
    static type beside_##type(type other)                                                          \
    {                                                                                              \
        type any = any_##type();                                                                   \
        return below(2) || any == 0 ? any : (type)((__int128)other / any + below(3) - 1);          \
    }
DEFINE_INTEGER(i32)
DEFINE_INTEGER(u32)
DEFINE_INTEGER(i64)
DEFINE_INTEGER(u64)
#define beside_none(other) 0

#define SATURATED(x, least, most, type)                                                            \
    (isnan(x)                      ? 0                                                             \
     : (long double)(x) <= (least) ? (least)                                                       \
     : (long double)(x) >= (most)  ? (most)                                                        \
                                   : (type)(x))

/* For a divisor of 0, what the handler is given. Sets `remainder` if there is one. */
#define DIVIDED(type, least, most)                                                                 \
    (b == 0                                                                                        \
         ? (type)(a > 0    ? (most)                                                                \
                  : a == 0 ? 0                                                                     \
                           : (least))                                                              \
         : (remainder = (type)((__int128)a % b), has_remainder = true, (type)((__int128)a / b)))

/* Any quiet NaN will do for a NaN. */
static bool is_quiet_nan(const uint32_t *words, size_t size)
{
    return size == 4 ? (~words[0] & 0x7fc00000) == 0 : (~words[1] & 0x7ff80000) == 0;
}

#define DEFINE(name, left, right, type, answer)                                                    \
    static void make##name(struct call *call)                                                      \
    {                                                                                              \
        left a = any_##left();                                                                     \
        right b = beside_##right(a);                                                               \
        memcpy(call->in, &a, sizeof a);                                                            \
        memcpy(call->in + sizeof a / 4, &b, sizeof b);                                             \
    }                                                                                              \
    static bool judge##name(const struct call *call)                                               \
    {                                                                                              \
        left a;                                                                                    \
        right b;                                                                                   \
        memcpy(&a, call->in, sizeof a);                                                            \
        memcpy(&b, call->in + sizeof a / 4, sizeof b);                                             \
        bool has_remainder = false;                                                                \
        type remainder = 0;                                                                        \
        type wanted = (type)(answer);                                                              \
        if (strcmp(#type, "flags") == 0) {                                                         \
            return (call->flags >> 29 & 3) == wanted && !memcmp(call->in, call->out, 16);          \
        }                                                                                          \
        if (isnan((double)wanted)) {                                                               \
            return is_quiet_nan(call->out, sizeof wanted);                                         \
        }                                                                                          \
        return !memcmp(call->out, &wanted, sizeof wanted) &&                                       \
               !(has_remainder &&                                                                  \
                 memcmp(call->out + sizeof a / 4, &remainder, sizeof remainder) != 0);             \
    }
ROUTINES(DEFINE) /* NOLINT(bugprone-suspicious-memory-comparison): the bits are the point */

#define ROW(name, ...) {#name, make##name, judge##name},
static const struct {
    const char *name;
    void (*make)(struct call *);
    bool (*judge)(const struct call *);
} routines[] = {ROUTINES(ROW)};
enum { COUNT = sizeof routines / sizeof *routines };

/* The four operations and integer division have the most paths, and get most of the calls. */
static unsigned weight(const char *name)
{
    return strstr(name, "add") || strstr(name, "mul") || strstr(name, "div") ? 12 : 1;
}

static void write_calls(long count)
{
    unsigned routine = 0, turn = 0;
    for (long i = 0; i < count; i++) {
        struct call call = {.in = {1, 2, 3, 4}, .routine = routine};
        routines[routine].make(&call);
        fwrite(&call, sizeof call, 1, stdout);
        if (++turn % 64 == 0 && turn == 64 * weight(routines[routine].name)) {
            routine = (routine + 1) % COUNT;
            turn = 0;
        }
    }
}

static int judge_calls(long count)
{
    long judged = 0, wrong = 0, faults[COUNT] = {0};
    for (struct call call; fread(&call, sizeof call, 1, stdin) == 1; judged++) {
        if (routines[call.routine].judge(&call)) {
            continue;
        }
        wrong++;
        if (faults[call.routine]++ < 3) {
            printf("%s, r0-r3:", routines[call.routine].name);
            for (int i = 0; i < 8; i++) {
                printf("%s %08" PRIx32, i == 4 ? " gives" : "",
                       i < 4 ? call.in[i] : call.out[i - 4]);
            }
            puts("");
        }
    }
    printf("%ld of %ld calls came back, %ld wrong\n", judged, count, wrong);
    return wrong || judged != count;
}

int main(int argc, char **argv)
{
    long count = strtol(argv[1], NULL, 10) * BATCH;
    if (argc == 2) {
        return judge_calls(count);
    }
    state = 0x9e3779b97f4a7c15 * strtoull(argv[2], NULL, 10) | 1;
    write_calls(count);
    return 0;
}
