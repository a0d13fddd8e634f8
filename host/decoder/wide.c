/* The 32-bit Thumb instructions, apart from the coprocessors'. */
#include "host/decoder/forms.h"

/* The manual's Rn, Rt, Rd and Rm, which most encodings keep in the same places. */
struct fields {
    uint32_t code, n, t, d, m;
};

static void multiple(struct fields at, struct instruction *out)
{
    bool up = flag(at.code, 23), before = flag(at.code, 24);
    if (at.code >> 16 == 0xe89f) { /* CLRM */
        form_other(out, at.code & 0x5fff, 0);
    } else if (up == before) {
        out->operation = OP_UNDECODED;
    } else {
        form_multiple(out, flag(at.code, 20), field(at.code, 0, 16), at.n, up, before,
                      flag(at.code, 21));
    }
}

static void dual_or_exclusive(struct fields at, struct instruction *out)
{
    const uint32_t secure_gateway = 0xe97fe97f;
    uint32_t code = at.code, offset = 4 * field(code, 0, 8);
    bool loads = flag(code, 20);
    if (code == secure_gateway) {
        return;
    }
    if (flag(code, 24) || flag(code, 21)) {
        form_pair(out, loads, at.t, at.d, at.n);
        add_offset(out, offset, flag(code, 23), flag(code, 24), flag(code, 21));
    } else if ((code & 0xfff0f03f) == 0xe840f000) { /* TT */
        form_other(out, general(at.d), 0);
    } else if (!flag(code, 23)) { /* LDREX, STREX */
        form_transfer(out, loads, at.t, at.n, 4);
        out->immediate = offset;
        out->writes |= loads ? 0 : bit(at.d);
    } else if (loads && field(code, 5, 3) == 0) {
        out->operation = OP_TABLE_BRANCH;
        out->effort = EFFORT_TABLE_BRANCH;
        out->first = (uint8_t)at.n;
        out->bytes = flag(code, 4) ? 2 : 1;
    } else { /* the other exclusive, acquiring and releasing forms */
        form_transfer(out, loads, at.t, at.n, 1U << field(code, 4, 2));
        out->writes |= !loads && flag(code, 6) ? bit(at.m) : 0;
    }
}

/* With Rd as 15 some of these only test, and with Rn as 15 some only move. */
static enum operation data_operation(struct fields *at, struct instruction *out)
{
    enum { AND, BIC, ORR, ORN, ADD = 8, SUB = 13, RSB };
    static const enum operation operations[16] = {
        [AND] = OP_AND, [BIC] = OP_CLEAR,    [ORR] = OP_OR,
        [ADD] = OP_ADD, [SUB] = OP_SUBTRACT, [RSB] = OP_SUBTRACT_FROM};
    uint32_t kind = field(at->code, 21, 4);
    out->sets_flags = flag(at->code, 20);
    if (at->d == PC) {
        at->d = NO_REGISTER;
        return kind == SUB ? OP_COMPARE : OP_OTHER;
    }
    if (at->n == PC && (kind == ORR || kind == ORN)) {
        at->n = NO_REGISTER;
        return kind == ORR ? OP_MOVE : OP_MOVE_NOT;
    }
    return operations[kind];
}

static uint32_t five_bits(uint32_t code)
{
    return field(code, 12, 3) << 2 | field(code, 6, 2);
}

static uint32_t twelve_bits(uint32_t code)
{
    return field(code, 26, 1) << 11 | field(code, 12, 3) << 8 | field(code, 0, 8);
}

static void with_shifted_register(struct fields at, struct instruction *out)
{
    bool like_orrs = at.code >> 20 == 0xea5;
    if (like_orrs && flag(at.code, 15)) { /* CSEL and its kin */
        form_other(out, general(at.d), general(at.n) | general(at.m));
    } else if (like_orrs && (at.m == SP || at.m == PC)) { /* long and saturating shifts */
        form_other(out, general(at.d == PC ? at.n : at.n & 14) | general(at.d), 0);
    } else {
        enum operation operation = data_operation(&at, out);
        form_shifted(out, operation, at.d, at.n, at.m, field(at.code, 4, 2), five_bits(at.code));
    }
}

static void with_expanded_immediate(struct fields at, struct instruction *out)
{
    static const uint32_t copies[] = {1, 0x00010001, 0x01000100, 0x01010101};
    uint32_t bits = twelve_bits(at.code);
    enum operation operation = data_operation(&at, out);
    form_immediate(out, operation, at.d, at.n,
                   bits < 0x400 ? (bits & 0xff) * copies[bits >> 8]
                                : rotated_right(0x80 | (bits & 0x7f), bits >> 7));
}

static void with_plain_immediate(struct fields at, struct instruction *out)
{
    enum { ADDW, MOVW = 4, SUBW = 10, MOVT = 12, BFI = 22, UBFX = 28 };
    uint32_t kind = field(at.code, 20, 5), bits = twelve_bits(at.code);
    if (kind == ADDW || kind == SUBW) {
        form_immediate(out, kind == ADDW ? OP_ADD : OP_SUBTRACT, at.d, at.n, bits);
    } else if (kind == MOVW) {
        form_immediate(out, OP_MOVE, at.d, NO_REGISTER, at.n << 12 | bits);
    } else if (kind == MOVT) {
        form_immediate(out, OP_MOVE_TOP, at.d, at.d, at.n << 12 | bits);
    } else if (kind == BFI && at.n == PC) { /* BFC */
        uint32_t up_to_top = UINT32_MAX >> (31 - field(at.code, 0, 5));
        form_immediate(out, OP_CLEAR, at.d, at.d, up_to_top & UINT32_MAX << five_bits(at.code));
    } else if (kind == UBFX) {
        uint32_t low_bits = UINT32_MAX >> (31 - field(at.code, 0, 5));
        form_immediate(out, OP_EXTRACT, at.d, at.n, low_bits << five_bits(at.code));
    } else { /* bit fields, saturation */
        form_other(out, bit(at.d), bit(at.n) | (kind == BFI ? bit(at.d) : 0U));
    }
}

static void write_special_register(struct fields at, struct instruction *out)
{
    enum { LAST_STATUS = 3, MSP = 8, PSP };
    uint32_t special = field(at.code, 0, 8);
    if (special == MSP) {
        form_register(out, OP_MOVE, SP, NO_REGISTER, at.n);
    }
    out->sets_process_stack = special == PSP;
    out->sets_flags = special <= LAST_STATUS;
    out->effort = EFFORT_STATUS_MOVE;
}

static void control(struct fields at, struct instruction *out)
{
    uint32_t code = at.code;
    if ((code & 0xffe0d000) == 0xf3808000) {
        write_special_register(at, out);
    } else if ((code & 0xffe0d000) == 0xf3e08000) { /* MRS */
        form_other(out, bit(at.d), 0);
        out->effort = EFFORT_STATUS_MOVE;
    } else if ((code & 0xffffff00) == 0xf3af8000) {
        form_hint(out, field(code, 0, 8));
    } else if ((code & 0xffffff00) == 0xf3bf8f00) { /* CLREX, DSB, DMB, ISB */
        out->effort = flag(code, 6) ? EFFORT_BARRIER : EFFORT_PLAIN;
    } else {
        out->operation = (code & 0xfff0f000) == 0xf7f0a000 ? OP_TRAP : OP_UNDECODED;
    }
}

/* WLS and LE branch; DLS, LCTP and VCTP do not. */
static void loop(struct fields at, struct instruction *out)
{
    uint32_t distance = field(at.code, 1, 10) << 2 | field(at.code, 11, 1) << 1;
    bool keeps_count = at.code >> 12 == 0xf02fc || (at.code & 0x2800) == 0x2800;
    out->writes = keeps_count ? 0 : bit(LR);
    if (!flag(at.code, 13)) {
        form_branch(out, OP_BRANCH_MAYBE, at.n == PC ? -distance : distance);
    }
}

static void branch_or_control(struct fields at, struct instruction *out)
{
    uint32_t code = at.code, sign = field(code, 26, 1), low = field(code, 0, 11) << 1;
    uint32_t j1 = field(code, 13, 1), j2 = field(code, 11, 1);
    if (flag(code, 12)) {
        uint32_t top = sign << 2 | (j1 ^ sign ^ 1) << 1 | (j2 ^ sign ^ 1);
        form_branch(out, flag(code, 14) ? OP_CALL : OP_BRANCH,
                    sign_extended(top << 22 | field(code, 16, 10) << 12 | low, 25));
        out->effort = flag(code, 14) ? EFFORT_WIDE_CALL : EFFORT_PLAIN;
    } else if ((code & 0xff80d001) == 0xf000c001) {
        loop(at, out);
    } else if (flag(code, 14)) {
        out->operation = OP_UNDECODED;
    } else if (field(code, 23, 3) == 7) {
        control(at, out);
    } else {
        uint32_t top = sign << 2 | j2 << 1 | j1;
        form_branch(out, OP_BRANCH, sign_extended(top << 18 | field(code, 16, 6) << 12 | low, 21));
        out->condition = (uint8_t)field(code, 22, 4);
    }
}

static void single(struct fields at, struct instruction *out)
{
    uint32_t code = at.code, bytes = 1U << field(code, 21, 2);
    if (bytes > 4) {
        out->operation = OP_UNDECODED;
        return;
    }
    if (at.t == PC && bytes < 4) { /* PLD, PLI */
        return;
    }
    form_transfer(out, flag(code, 20), at.t, at.n, bytes);
    out->extends_sign = flag(code, 24);
    if (at.n == PC || flag(code, 23)) {
        add_offset(out, field(code, 0, 12), flag(code, 23), true, false);
    } else if (flag(code, 11)) {
        add_offset(out, field(code, 0, 8), flag(code, 9), flag(code, 10), flag(code, 8));
    } else {
        add_index(out, at.m, field(code, 4, 2));
    }
}

static void with_registers(struct fields at, struct instruction *out)
{
    if ((at.code & 0xff80f0f0) == 0xfa00f000) {
        form_shift_by_register(out, field(at.code, 21, 2), at.d, at.n, at.m);
        out->sets_flags = flag(at.code, 20);
        out->effort = EFFORT_PLAIN;
    } else { /* extension, reversal, and arithmetic on packed or saturating numbers */
        form_other(out, bit(at.d), general(at.n) | general(at.m));
        bool only_extends = (at.code & 0xffaf0080) == 0xfa0f0080;
        bool reverses_or_counts = (at.code & 0xffd000c0) == 0xfa900080;
        out->uses_dsp = !only_extends && !reverses_or_counts;
    }
}

static void multiply(struct fields at, struct instruction *out)
{
    uint32_t code = at.code, reads = bit(at.n) | bit(at.m);
    if ((code & 0xfff000f0) == 0xfb000000) {
        form_multiply(out, at.d, at.n, at.m, at.t == PC ? NO_REGISTER : at.t);
    } else if (!flag(code, 23)) {
        form_other(out, general(at.d), reads | general(at.t));
        out->effort = (code & 0xfff000f0) == 0xfb000010 ? EFFORT_MULTIPLY_ADD : EFFORT_PLAIN;
    } else if ((code & 0xffd000f0) == 0xfb9000f0) {
        form_other(out, bit(at.d), reads);
        out->effort = EFFORT_DIVIDE;
    } else {
        bool adds = flag(code, 22);
        form_other(out, bit(at.t) | bit(at.d), reads | (adds ? bit(at.t) | bit(at.d) : 0U));
        if ((code & 0x001000f0) == 0) {
            out->effort = adds ? EFFORT_LONG_MULTIPLY_ADD : EFFORT_LONG_MULTIPLY;
        }
    }
    out->uses_dsp = out->effort == EFFORT_PLAIN;
}

void decode_wide(uint32_t code, struct instruction *out)
{
    struct fields at = {code, field(code, 16, 4), field(code, 12, 4), field(code, 8, 4),
                        field(code, 0, 4)};
    if ((code & 0xec000000) == 0xec000000) {
        decode_coprocessor(code, out);
    } else if (code < 0xea000000) {
        (flag(code, 22) ? dual_or_exclusive : multiple)(at, out);
    } else if (code < 0xf0000000) {
        with_shifted_register(at, out);
    } else if (code < 0xf8000000 && flag(code, 15)) {
        branch_or_control(at, out);
    } else if (code < 0xf8000000) {
        (flag(code, 25) ? with_plain_immediate : with_expanded_immediate)(at, out);
    } else if (code < 0xfa000000) {
        single(at, out);
    } else {
        (flag(code, 24) ? multiply : with_registers)(at, out);
    }
}
