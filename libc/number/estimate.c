#include "estimate.h"

#include "arithmetic.h"

enum { LOG2_OF_10 = 217706 }; /* times 2^16 */

/* The first 64 bits of 10^n and of 10^-n, for n = 1, 2, 4 and so on to 256. */
static const uint64_t powers[] = {
    0xa000000000000000, 0xcccccccccccccccc, 0xc800000000000000, 0xa3d70a3d70a3d70a,
    0x9c40000000000000, 0xd1b71758e219652b, 0xbebc200000000000, 0xabcc77118461cefc,
    0x8e1bc9bf04000000, 0xe69594bec44de15b, 0x9dc5ada82b70b59d, 0xcfb11ead453994ba,
    0xc2781f49ffcfa6d5, 0xa87fea27a539e9a5, 0x93ba47c980e98cdf, 0xddd0467c64bce4a0,
    0xaa7eebfb9df9de8d, 0xc0314325637a1939,
};

void __keel_scale(struct estimate *x, int power)
{
    uint64_t mantissa = x->mantissa;
    int exponent = x->exponent, logarithm = power < 0 ? -LOG2_OF_10 : LOG2_OF_10;
    const uint64_t *factor = &powers[power < 0];
    for (int left = power < 0 ? -power : power; left; left >>= 1, logarithm *= 2, factor += 2) {
        if (!(left & 1)) {
            continue;
        }
        uint32_t low = (uint32_t)mantissa, high = (uint32_t)(mantissa >> 32);
        uint32_t factor_low = (uint32_t)*factor, factor_high = (uint32_t)(*factor >> 32);
        uint64_t first = multiply_add(low, factor_low, 0);
        first = multiply_add(high, factor_low, (uint32_t)(first >> 32));
        uint64_t second = multiply_add(low, factor_high, (uint32_t)first);
        mantissa = multiply_add(high, factor_high, (uint32_t)(first >> 32)) + (second >> 32);
        exponent += (logarithm >> 16) + 1;
        if (!(mantissa >> 63)) {
            mantissa = mantissa << 1 | (uint32_t)second >> 31;
            exponent--;
        }
        /* The factor and the product are each cut short by less than one part in 2^63. */
        x->doubt += 4;
    }
    x->mantissa = mantissa;
    x->exponent = exponent;
}
