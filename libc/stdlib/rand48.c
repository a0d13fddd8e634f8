/* POSIX's 48-bit generators, with their state out of the heap. drand48.c has those for doubles. */
#define _DEFAULT_SOURCE
#include "rand48.h"

#include <stdlib.h>
#include <string.h>

#include "crt/runtime.h"

#define STANDARD_RULE 0xe66d, 0xdeec, 0x0005, 0x000b

/* As lcong48 takes them: the state, the multiplier and the addend. */
static unsigned short own[7] = {0x330e, 0xabcd, 0x1234, STANDARD_RULE};

static uint64_t joined(const unsigned short *parts)
{
    return (uint64_t)parts[2] << 32 | (uint32_t)parts[1] << 16 | parts[0];
}

uint64_t __keel_next48(unsigned short *state)
{
    state = state ? state : own;
    uint32_t mask = port_mask();
    uint64_t next = joined(state) * joined(own + 3) + own[6];
    state[0] = (unsigned short)next;
    state[1] = (unsigned short)(next >> 16);
    state[2] = (unsigned short)(next >> 32);
    port_restore(mask);
    return next << 16 >> 16;
}

REPLACEABLE long nrand48(unsigned short state[3])
{
    return (long)(__keel_next48(state) >> 17);
}

REPLACEABLE long lrand48(void)
{
    return nrand48(own);
}

REPLACEABLE long jrand48(unsigned short state[3])
{
    return (int32_t)(__keel_next48(state) >> 16);
}

REPLACEABLE long mrand48(void)
{
    return jrand48(own);
}

REPLACEABLE void lcong48(unsigned short values[7])
{
    uint32_t mask = port_mask();
    memcpy(own, values, sizeof own);
    port_restore(mask);
}

REPLACEABLE unsigned short *seed48(unsigned short seed[3])
{
    static unsigned short previous[3];
    unsigned short values[] = {seed[0], seed[1], seed[2], STANDARD_RULE};
    memcpy(previous, own, sizeof previous);
    lcong48(values);
    return previous;
}

REPLACEABLE void srand48(long seed)
{
    lcong48((unsigned short[]){0x330e, (unsigned short)seed, (unsigned short)(seed >> 16),
                               STANDARD_RULE});
}
