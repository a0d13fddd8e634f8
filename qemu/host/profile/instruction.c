#include "qemu/host/profile/instruction.h"

#include <stddef.h>

enum { SP_BIT = 1 << 13, PC_BIT = 1 << 15 };

struct pattern {
    uint32_t mask, value;
    enum operation operation;
    enum { GOES_ON, LINKS, INDIRECT } flow;
};

/* Each table ends with a pattern that matches everything. */
static const struct pattern narrow_patterns[] = {
    {0xff80, 0x4780, PLAIN, LINKS},    /* blx */
    {0xffff, 0x46fe, PLAIN, LINKS},    /* mov lr, pc */
    {0xff80, 0x4700, PLAIN, INDIRECT}, /* bx */
    {0xff87, 0x4687, PLAIN, INDIRECT}, /* mov pc, rm */
    {0xffc0, 0x4340, MULTIPLY, GOES_ON},
    {0xff80, 0x4080, SHIFT_BY_REGISTER, GOES_ON}, /* lsl, lsr */
    {0xffc0, 0x4100, SHIFT_BY_REGISTER, GOES_ON}, /* asr */
    {0xffc0, 0x41c0, SHIFT_BY_REGISTER, GOES_ON}, /* ror */
    {0xffef, 0xbf20, SLEEP, GOES_ON},
    {0, 0, PLAIN, GOES_ON}};

static const struct pattern wide_patterns[] = {
    {0xf800d000, 0xf000d000, CALL, LINKS},
    {0xfff0ffe0, 0xe8d0f000, TABLE_BRANCH, GOES_ON},
    {0xfff0f0f0, 0xfb00f000, MULTIPLY, GOES_ON},
    {0xfff000e0, 0xfb000000, MULTIPLY_ADD, GOES_ON},
    {0xffd000f0, 0xfb800000, LONG_MULTIPLY, GOES_ON},
    {0xffd000f0, 0xfbc00000, LONG_MULTIPLY_ADD, GOES_ON},
    {0xffd000f0, 0xfb9000f0, DIVIDE, GOES_ON},
    {0xffe0d000, 0xf3808000, STATUS_MOVE, GOES_ON},  /* msr */
    {0xffe0d000, 0xf3e08000, STATUS_MOVE, GOES_ON},  /* mrs */
    {0xffb00e50, 0xee800a00, FLOAT_DIVIDE, GOES_ON}, /* vdiv */
    {0xffbf0ed0, 0xeeb10ac0, FLOAT_DIVIDE, GOES_ON}, /* vsqrt */
    {0xffffffc0, 0xf3bf8f40, BARRIER, GOES_ON},
    {0, 0, PLAIN, GOES_ON}};

static const struct pattern arm_patterns[] = {
    {0x0f000000, 0x0b000000, PLAIN, LINKS},    /* bl */
    {0x0fffffff, 0x01a0e00f, PLAIN, LINKS},    /* mov lr, pc */
    {0x0ffffff0, 0x012fff10, PLAIN, INDIRECT}, /* bx */
    {0x0fe000f0, 0x00000090, MULTIPLY, GOES_ON},
    {0x0fe000f0, 0x00200090, MULTIPLY_ADD, GOES_ON},
    {0x0fa000f0, 0x00800090, LONG_MULTIPLY, GOES_ON},
    {0x0fa000f0, 0x00a00090, LONG_MULTIPLY_ADD, GOES_ON},
    {0x0c00f000, 0x0000f000, PLAIN, INDIRECT}, /* arithmetic into pc */
    {0x0e000090, 0x00000010, SHIFT_BY_REGISTER, GOES_ON},
    {0x0fb00ff0, 0x01000090, SWAP, GOES_ON},
    {0, 0, PLAIN, GOES_ON}};

static struct instruction look_up(const struct pattern *pattern, uint32_t bits)
{
    while ((bits & pattern->mask) != pattern->value) {
        pattern++;
    }
    return (struct instruction){.operation = pattern->operation,
                                .links = pattern->flow == LINKS,
                                .is_indirect = pattern->flow == INDIRECT};
}

/* The register named by the `width` bits at `position`, as a bit. */
static unsigned field(uint32_t bits, int position, int width)
{
    return 1U << (bits >> position & ((1U << width) - 1));
}

static struct instruction single(bool loads, unsigned data, unsigned base, unsigned index)
{
    enum operation store = index ? INDEXED_STORE : STORE;
    return (struct instruction){.operation = loads ? LOAD : store,
                                .loaded = loads ? data : 0,
                                .address_from = base | index,
                                .is_indirect = loads && data == PC_BIT};
}

static struct instruction many(bool loads, unsigned words, bool has_pc)
{
    return (struct instruction){.operation = loads ? LOAD_MANY : STORE_MANY,
                                .words = words,
                                .is_indirect = loads && has_pc};
}

static unsigned ones(uint32_t bits)
{
    return (unsigned)__builtin_popcount(bits);
}

static struct instruction decode_narrow(uint32_t bits)
{
    bool loads = bits >> 11 & 1;
    switch (bits >> 12) {
    case 0x4:
        return loads ? single(true, field(bits, 8, 3), PC_BIT, 0) : look_up(narrow_patterns, bits);
    case 0x5:
        return single((bits >> 9 & 7) >= 3, field(bits, 0, 3), field(bits, 3, 3),
                      field(bits, 6, 3));
    case 0x6:
    case 0x7:
    case 0x8:
        return single(loads, field(bits, 0, 3), field(bits, 3, 3), 0);
    case 0x9:
        return single(loads, field(bits, 8, 3), SP_BIT, 0);
    case 0xc:
        return many(loads, ones(bits & 0xff), false);
    default:
        return (bits & 0xf600) == 0xb400 ? many(loads, ones(bits & 0x1ff), bits & 0x100)
                                         : look_up(narrow_patterns, bits);
    }
}

static struct instruction decode_wide(uint32_t bits)
{
    struct instruction known = look_up(wide_patterns, bits);
    bool loads = bits >> 20 & 1;
    unsigned base = field(bits, 16, 4), data = field(bits, 12, 4);
    if (known.operation != PLAIN) {
        return known;
    }
    if ((bits & 0xfe000000) == 0xf8000000) {
        bool indexed = !(bits & 0x00800fc0) && base != PC_BIT;
        return single(loads, data, base, indexed ? field(bits, 0, 4) : 0);
    }
    if ((bits & 0xff600000) == 0xe8400000) { /* exclusive */
        return single(loads, data, base, 0);
    }
    if ((bits & 0xfe000000) == 0xe8000000) { /* dual, or multiple */
        return bits & 0x00400000 ? many(loads, 2, false)
                                 : many(loads, ones(bits & 0xffff), bits & PC_BIT);
    }
    if ((bits & 0xfe000e00) == 0xec000a00 && (bits & 0x01a00000)) { /* floating point */
        bool is_one_register = (bits & 0x01200000) == 0x01000000;
        return many(loads, is_one_register ? 1 + (bits >> 8 & 1) : bits & 0xff, false);
    }
    return known;
}

struct instruction decode_thumb(uint32_t address, uint32_t bits)
{
    struct instruction instruction = bits >> 16 ? decode_wide(bits) : decode_narrow(bits);
    instruction.end = address + (bits >> 16 ? 4 : 2);
    return instruction;
}

struct instruction decode_arm(uint32_t address, uint32_t bits)
{
    struct instruction instruction = look_up(arm_patterns, bits);
    bool loads = bits >> 20 & 1;
    bool is_halfword = (bits & 0x0e000090) == 0x90 && (bits & 0x60);
    if ((bits & 0x0e000000) == 0x08000000) {
        instruction = many(loads, ones(bits & 0xffff), bits & PC_BIT);
    } else if ((bits & 0x0c000000) == 0x04000000 || is_halfword) {
        instruction = single(loads, field(bits, 12, 4), field(bits, 16, 4), 0);
    }
    instruction.end = address + 4;
    return instruction;
}
