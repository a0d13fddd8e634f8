/* The 16-bit Thumb instructions. */
#include "host/decoder/forms.h"

enum { SEMIHOSTING = 0xab };

static void with_small_operand(uint32_t code, struct instruction *out)
{
    uint32_t destination = field(code, 0, 3), first = field(code, 3, 3);
    enum operation sum = flag(code, 9) ? OP_SUBTRACT : OP_ADD;
    if (field(code, 11, 2) != 3) {
        form_shifted(out, OP_MOVE, destination, NO_REGISTER, first, field(code, 11, 2),
                     field(code, 6, 5));
    } else {
        (flag(code, 10) ? form_immediate : form_register)(out, sum, destination, first,
                                                          field(code, 6, 3));
    }
}

static void with_byte_operand(uint32_t code, struct instruction *out)
{
    static const enum operation operations[] = {OP_MOVE, OP_COMPARE, OP_ADD, OP_SUBTRACT};
    enum operation operation = operations[field(code, 11, 2)];
    uint32_t reg = field(code, 8, 3);
    form_immediate(out, operation, operation == OP_COMPARE ? NO_REGISTER : reg,
                   operation == OP_MOVE ? NO_REGISTER : reg, field(code, 0, 8));
}

static void with_low_registers(uint32_t code, struct instruction *out)
{
    enum { LSLS = 2, LSRS, ASRS, RORS = 7, TST, NEGS, CMP, CMN, ORRS, MULS, BICS, MVNS };
    static const enum operation operations[16] = {
        OP_AND, [CMP] = OP_COMPARE, [ORRS] = OP_OR, [BICS] = OP_CLEAR, [MVNS] = OP_MOVE_NOT};
    uint32_t kind = field(code, 6, 4), reg = field(code, 0, 3), other = field(code, 3, 3);
    if ((kind >= LSLS && kind <= ASRS) || kind == RORS) {
        form_shift_by_register(out, kind == RORS ? ROR : kind - LSLS, reg, reg, other);
    } else if (kind == NEGS) {
        form_immediate(out, OP_SUBTRACT_FROM, reg, other, 0);
    } else if (kind == MULS) {
        form_multiply(out, reg, other, reg, NO_REGISTER);
    } else {
        bool only_tests = kind == TST || kind == CMP || kind == CMN;
        form_register(out, operations[kind], only_tests ? NO_REGISTER : reg, reg, other);
    }
}

static void with_any_registers(uint32_t code, struct instruction *out)
{
    enum { ADD, CMP, MOV };
    uint32_t reg = field(code, 7, 1) << 3 | field(code, 0, 3), other = field(code, 3, 4);
    uint32_t kind = field(code, 8, 2);
    out->sets_flags = kind == CMP;
    if (kind == ADD) {
        form_register(out, OP_ADD, reg, other == SP ? SP : reg, other == SP ? reg : other);
    } else if (kind == CMP) {
        form_register(out, OP_COMPARE, NO_REGISTER, reg, other);
    } else if (kind == MOV || !flag(code, 7)) {
        form_register(out, OP_MOVE, kind == MOV ? reg : PC, NO_REGISTER, other);
    } else {
        form_call_through(out, other);
    }
}

static void transfer(struct instruction *out, bool loads, uint32_t reg, uint32_t base,
                     uint32_t bytes, uint32_t units)
{
    form_transfer(out, loads, reg, base, bytes);
    out->immediate = units * bytes;
}

static void indexed_transfer(uint32_t code, struct instruction *out)
{
    static const uint8_t widths[] = {4, 2, 1, 1, 4, 2, 1, 2};
    uint32_t kind = field(code, 9, 3);
    form_transfer(out, kind >= 3, field(code, 0, 3), field(code, 3, 3), widths[kind]);
    add_index(out, field(code, 6, 3), 0);
    out->extends_sign = kind % 4 == 3;
}

static void miscellaneous(uint32_t code, struct instruction *out)
{
    bool pops = flag(code, 11);
    if ((code & 0xff00) == 0xb000) {
        form_immediate(out, flag(code, 7) ? OP_SUBTRACT : OP_ADD, SP, SP, 4 * field(code, 0, 7));
    } else if ((code & 0xf500) == 0xb100) { /* CBZ, CBNZ */
        form_branch(out, OP_BRANCH_MAYBE, field(code, 9, 1) << 6 | field(code, 3, 5) << 1);
    } else if ((code & 0xffc0) == 0xb280) { /* UXTH */
        form_immediate(out, OP_AND, field(code, 0, 3), field(code, 3, 3), 0xffff);
    } else if ((code & 0xf700) == 0xb200) { /* extend, reverse */
        form_other(out, bit(field(code, 0, 3)), bit(field(code, 3, 3)));
    } else if ((code & 0xf600) == 0xb400) {
        uint32_t registers = field(code, 0, 8) | field(code, 8, 1) << (pops ? PC : LR);
        form_multiple(out, pops, registers, SP, pops, !pops, true);
    } else if ((code & 0xff00) == 0xbe00) { /* BKPT */
        form_other(out, bit(0), 0);
        out->semihosts = field(code, 0, 8) == SEMIHOSTING;
    } else if ((code & 0xff00) == 0xbf00) {
        form_hint(out, field(code, 4, 4));
    } else if ((code & 0xffe0) != 0xb660) { /* CPS */
        out->operation = OP_UNDECODED;
    }
}

static void conditional_branch(uint32_t code, struct instruction *out)
{
    enum { UDF = 14, SVC };
    uint32_t condition = field(code, 8, 4);
    if (condition == SVC) {
        form_other(out, bit(0), 0);
        out->calls_supervisor = true;
        out->semihosts = field(code, 0, 8) == SEMIHOSTING;
    } else if (condition == UDF) {
        out->operation = OP_TRAP;
    } else {
        form_branch(out, OP_BRANCH, sign_extended(field(code, 0, 8) << 1, 9));
        out->condition = (uint8_t)condition;
    }
}

void decode_narrow(uint32_t code, struct instruction *out)
{
    static const uint8_t widths[] = {4, 1, 2};
    bool loads = flag(code, 11);
    uint32_t high = field(code, 8, 3), byte = field(code, 0, 8);
    out->sets_flags = code < 0x4400;
    if (code < 0x2000) {
        with_small_operand(code, out);
    } else if (code < 0x4000) {
        with_byte_operand(code, out);
    } else if (code < 0x4400) {
        with_low_registers(code, out);
    } else if (code < 0x4800) {
        with_any_registers(code, out);
    } else if (code < 0x5000) {
        transfer(out, true, high, PC, 4, byte);
    } else if (code < 0x6000) {
        indexed_transfer(code, out);
    } else if (code < 0x9000) {
        transfer(out, loads, field(code, 0, 3), field(code, 3, 3), widths[(code >> 12) - 6],
                 field(code, 6, 5));
    } else if (code < 0xa000) {
        transfer(out, loads, high, SP, 4, byte);
    } else if (code < 0xb000) {
        form_immediate(out, OP_ADD, high, flag(code, 11) ? SP : PC, 4 * byte);
    } else if (code < 0xc000) {
        miscellaneous(code, out);
    } else if (code < 0xd000) {
        form_multiple(out, loads, byte, high, true, false, !(loads && flag(byte, high)));
    } else if (code < 0xe000) {
        conditional_branch(code, out);
    } else {
        form_branch(out, OP_BRANCH, sign_extended(field(code, 0, 11) << 1, 12));
    }
}
