/* Prints a digest of floor, ceil and fmod, which are exact. So a core must print what the host's
 * own library gives. */
#include <stdio.h>

#include "operands.h"

enum { SAMPLES = 6000, EVERY_BIT = 64 };

static uint64_t digest;

static void absorb(double value)
{
    uint64_t bits = 1;
    if (!isnan(value)) {
        memcpy(&bits, &value, sizeof bits);
    }
    digest = (digest << 5 | digest >> 59) * 0x9e3779b1u + bits;
}

/* Half of these have their point among their bits, or just outside, and often end in zeros. */
static double any_operand(void)
{
    double value = any_double();
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    if (random_below(2)) {
        uint32_t dropped = random_below(53);
        bits = bits << 12 >> 12 >> dropped << dropped;
        bits |= (uint64_t)(1020 + random_below(EVERY_BIT)) << 52;
    }
    bits ^= (uint64_t)random_below(2) << 63;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void absorb_all(double x, double y)
{
    absorb(floor(x));
    absorb(ceil(x));
    absorb(fmod(x, y));
}

int main(void)
{
    static const double edges[] = {0.0,
                                   -0.0,
                                   1,
                                   -0.5,
                                   0x1p-1074,
                                   0x3p-1074,
                                   -0x1p-1022,
                                   0x1p52,
                                   0x1.fffffffffffffp51,
                                   0x1p1023,
                                   0x1.000008p20,
                                   INFINITY,
                                   -INFINITY,
                                   NAN};
    enum { EDGES = sizeof edges / sizeof *edges };
    for (int i = 0; i < EDGES * EDGES; i++) {
        absorb_all(edges[i / EDGES], edges[i % EDGES]);
    }
    for (int i = 0; i < SAMPLES; i++) {
        double x = any_operand();
        absorb_all(x, any_operand());
    }
    printf("%016llx\n", (unsigned long long)digest);
    return 0;
}
