/* The instructions of ARM state. */
#include "host/decoder/forms.h"

/* The manual's Rn, Rd, Rs and Rm, which most encodings keep in the same places. */
struct fields {
    uint32_t code, n, d, s, m;
};

static uint32_t rotated_immediate(uint32_t code)
{
    return rotated_right(field(code, 0, 8), 2 * field(code, 8, 4));
}

static void data_processing(struct fields at, struct instruction *out)
{
    enum { AND, SUB = 2, RSB, ADD, TST = 8, CMP = 10, CMN, ORR, MOV, BIC, MVN };
    static const enum operation operations[16] = {
        [AND] = OP_AND,  [SUB] = OP_SUBTRACT, [RSB] = OP_SUBTRACT_FROM,
        [ADD] = OP_ADD,  [CMP] = OP_COMPARE,  [ORR] = OP_OR,
        [MOV] = OP_MOVE, [BIC] = OP_CLEAR,    [MVN] = OP_MOVE_NOT};
    uint32_t code = at.code, kind = field(code, 21, 4), shift = field(code, 5, 2);
    uint32_t destination = kind >= TST && kind <= CMN ? NO_REGISTER : at.d;
    uint32_t first = kind == MOV || kind == MVN ? NO_REGISTER : at.n;
    out->sets_flags = flag(code, 20);
    out->ends_exception = out->sets_flags && destination == PC;
    if (flag(code, 25)) {
        form_immediate(out, operations[kind], destination, first, rotated_immediate(code));
    } else if (!flag(code, 4)) {
        form_shifted(out, operations[kind], destination, first, at.m, shift, field(code, 7, 5));
    } else if (kind == MOV) {
        form_shift_by_register(out, shift, destination, at.m, at.s);
    } else {
        form_register(out, OP_OTHER, destination, first, at.m);
        out->effort = EFFORT_SHIFT_BY_REGISTER;
    }
}

static void multiply_or_swap(struct fields at, struct instruction *out)
{
    uint32_t code = at.code;
    bool adds = flag(code, 21);
    out->sets_flags = flag(code, 20);
    if (field(code, 22, 3) == 0) {
        form_multiply(out, at.n, at.m, at.s, adds ? at.d : NO_REGISTER);
    } else if (field(code, 23, 2) == 1) {
        unsigned result = bit(at.n) | bit(at.d);
        form_other(out, result, bit(at.m) | bit(at.s) | (adds ? result : 0));
        out->effort = adds ? EFFORT_LONG_MULTIPLY_ADD : EFFORT_LONG_MULTIPLY;
    } else if ((code & 0x0fb00ff0) == 0x01000090) {
        form_transfer(out, false, at.m, at.n, flag(code, 22) ? 1 : 4);
        out->writes = bit(at.d);
        out->effort = EFFORT_SWAP;
    } else {
        out->operation = OP_UNDECODED;
    }
}

static void write_status(struct fields at, struct instruction *out)
{
    bool is_current = !flag(at.code, 22), has_mode = flag(at.code, 16);
    out->sets_flags = true;
    if (is_current && has_mode && flag(at.code, 25)) {
        form_immediate(out, OP_SET_MODE, NO_REGISTER, NO_REGISTER, rotated_immediate(at.code));
    } else if (is_current && has_mode) {
        form_register(out, OP_SET_MODE, NO_REGISTER, NO_REGISTER, at.m);
    }
}

/* These have the encodings of tests that do not set the flags. */
static void miscellaneous(struct fields at, struct instruction *out)
{
    uint32_t code = at.code;
    if ((code & 0x0ffffff0) == 0x012fff10) {
        form_register(out, OP_MOVE, PC, NO_REGISTER, at.m);
    } else if ((code & 0x0ffffff0) == 0x012fff30) {
        form_call_through(out, at.m);
    } else if ((code & 0x0fffff00) == 0x0320f000) {
        form_hint(out, field(code, 0, 8));
    } else if ((code & 0x0fb0f000) == 0x0320f000 || (code & 0x0fb0fff0) == 0x0120f000) {
        write_status(at, out);
    } else if ((code & 0x0fbf0fff) == 0x010f0000) { /* MRS */
        form_other(out, bit(at.d), 0);
    } else if ((code & 0x0fff0ff0) == 0x016f0f10) { /* CLZ */
        form_other(out, bit(at.d), bit(at.m));
    } else if ((code & 0x0ff000f0) != 0x01200070) { /* BKPT */
        out->operation = OP_UNDECODED;
    }
}

static bool writes_back(uint32_t code)
{
    return !flag(code, 24) || flag(code, 21);
}

/* An index that `second` cannot express goes in `reads`, and makes the address unknown. */
static void add_register_offset(struct fields at, enum shift_kind kind, uint32_t places,
                                struct instruction *out)
{
    bool before = flag(at.code, 24);
    if (before && flag(at.code, 23) && kind == LSL) {
        add_index(out, at.m, places);
    } else if (before) {
        out->reads = bit(at.m);
    }
    out->writes |= writes_back(at.code) ? bit(at.n) : 0;
}

static void halfword_or_pair(struct fields at, struct instruction *out)
{
    enum { HALFWORD = 1, SIGNED_BYTE };
    uint32_t code = at.code, kind = field(code, 5, 2);
    if (flag(code, 20) || kind == HALFWORD) {
        form_transfer(out, flag(code, 20), at.d, at.n, kind == SIGNED_BYTE ? 1 : 2);
        out->extends_sign = kind != HALFWORD;
    } else {
        form_pair(out, kind == SIGNED_BYTE, at.d, at.d | 1, at.n);
    }
    if (flag(code, 22)) {
        add_offset(out, at.s << 4 | at.m, flag(code, 23), flag(code, 24), writes_back(code));
    } else {
        add_register_offset(at, LSL, 0, out);
    }
}

static void word_or_byte(struct fields at, struct instruction *out)
{
    uint32_t code = at.code;
    if (flag(code, 25) && flag(code, 4)) {
        out->operation = (code & 0x0ff000f0) == 0x07f000f0 ? OP_TRAP : OP_UNDECODED;
        return;
    }
    form_transfer(out, flag(code, 20), at.d, at.n, flag(code, 22) ? 1 : 4);
    if (flag(code, 25)) {
        add_register_offset(at, field(code, 5, 2), field(code, 7, 5), out);
    } else {
        add_offset(out, field(code, 0, 12), flag(code, 23), flag(code, 24), writes_back(code));
    }
}

static void multiple(struct fields at, struct instruction *out)
{
    uint32_t code = at.code;
    form_multiple(out, flag(code, 20), field(code, 0, 16), at.n, flag(code, 23), flag(code, 24),
                  flag(code, 21));
    out->ends_exception = flag(code, 22) && (out->writes & bit(PC));
    /* Without the PC, that form moves the registers of User mode. */
    if (flag(code, 22) && !out->ends_exception) {
        out->writes &= (uint16_t) ~(bit(SP) | bit(LR));
        out->count = 0;
    }
}

void decode_arm(uint32_t code, struct instruction *out)
{
    enum { SEMIHOSTING = 0x123456 };
    struct fields at = {code, field(code, 16, 4), field(code, 12, 4), field(code, 8, 4),
                        field(code, 0, 4)};
    uint32_t group = field(code, 24, 4);
    if (code >> 28 > ALWAYS) {
        out->operation = OP_UNDECODED;
        return;
    }
    out->condition = (uint8_t)(code >> 28);
    if ((code & 0x0e000090) == 0x90) {
        (field(code, 5, 2) ? halfword_or_pair : multiply_or_swap)(at, out);
    } else if (group < 4) {
        ((code & 0x01900000) == 0x01000000 ? miscellaneous : data_processing)(at, out);
    } else if (group < 8) {
        word_or_byte(at, out);
    } else if (group < 10) {
        multiple(at, out);
    } else if (group < 12) {
        form_branch(out, flag(code, 24) ? OP_CALL : OP_BRANCH,
                    sign_extended(field(code, 0, 24) << 2, 26));
    } else if (group < 15) {
        decode_coprocessor(code, out);
    } else {
        form_other(out, bit(0), 0);
        out->calls_supervisor = true;
        out->semihosts = field(code, 0, 24) == SEMIHOSTING;
    }
}
