/* The floating-point, vector (MVE) and other coprocessor instructions, as far as they touch memory
 * and the core registers. The rules for vectors err towards more writes. */
#include "host/decoder/forms.h"

/* The narrowing forms have a three-bit base register. */
static void vector_transfer(uint32_t code, struct instruction *out)
{
    uint32_t size = field(code, 7, 2);
    form_transfer(out, flag(code, 20), NO_REGISTER, field(code, 16, flag(code, 12) ? 4 : 3), 16);
    add_offset(out, field(code, 0, 7) << (size < 2 ? size : 2), flag(code, 23), flag(code, 24),
               flag(code, 21));
    out->effort = EFFORT_PLAIN;
}

static bool is_vector_transfer(uint32_t code)
{
    bool indexed_by_vector = flag(code, 28) && flag(code, 12);
    return (code & 0xee000e00) == 0xec000e00 && (code & 0x01200000) && !indexed_by_vector;
}

/* Reductions write an even register and perhaps an odd one; VIDUP and VLD2 write their operand. */
static uint16_t vector_writes(uint32_t code)
{
    bool reduction = (code & 0xef800e00) == 0xee800e00;
    bool moves_pair = (code & 0xffe00fe0) == 0xec000f00;
    bool steps = (code & 0xff810f70) == 0xee010f60;
    bool interleaves = (code & 0xffa01e00) == 0xfca01e00;
    bool shifts_carry = (code & 0xffa01ff0) == 0xeea00fc0;
    uint32_t n = field(code, 16, 4), t = field(code, 12, 4);
    uint16_t writes = 0;
    if (reduction && !shifts_carry) {
        writes |= general(t) | general(t & 14) | general(field(code, 20, 3) << 1 | 1);
    }
    writes |= moves_pair || shifts_carry ? general(field(code, 0, 4)) : 0;
    writes |= moves_pair || interleaves ? general(n) : 0;
    return writes | (steps ? general(n & 14) : 0);
}

static void transfer(uint32_t code, uint32_t unit, struct instruction *out)
{
    enum { HALVES = 9, SINGLES, DOUBLES };
    uint32_t offset = field(code, 0, 8) * (unit == HALVES ? 2 : 4);
    bool is_one = (unit != SINGLES && unit != DOUBLES) || (flag(code, 24) && !flag(code, 21));
    uint32_t one = unit == DOUBLES ? 8 : 4;
    form_transfer(out, flag(code, 20), NO_REGISTER, field(code, 16, 4), is_one ? one : offset);
    add_offset(out, offset, flag(code, 23), flag(code, 24), flag(code, 21));
}

/* To or from one core register, or two. With 15 as the register, the flags are written. */
static void move(uint32_t code, bool is_pair, struct instruction *out)
{
    uint16_t registers = general(field(code, 12, 4)) | (is_pair ? general(field(code, 16, 4)) : 0);
    out->writes = flag(code, 20) ? registers : 0;
    out->reads = flag(code, 20) ? 0 : registers;
    out->sets_flags = flag(code, 20) && field(code, 12, 4) == PC;
}

void decode_coprocessor(uint32_t code, struct instruction *out)
{
    uint32_t unit = field(code, 8, 4);
    bool is_vector = out->thumb && (unit >= 14 || field(code, 24, 2) == 3);
    bool keeps_context = (code & 0xffe0ff7f) == 0xec200a00; /* VLSTM, VLLDM */
    bool clears = (code & 0xffbf0e00) == 0xec9f0a00;        /* VSCCLRM */
    out->uses_fpu = is_vector || (unit >= 8 && unit < 12);
    if (is_vector && is_vector_transfer(code)) {
        vector_transfer(code, out);
    } else if (is_vector) {
        out->writes = vector_writes(code);
    } else if (field(code, 21, 5) == 2) {
        move(code, true, out);
    } else if (flag(code, 25) && flag(code, 4) && unit != 8) {
        move(code, false, out);
    } else if (!flag(code, 25) && (code & 0x01a00000) && !keeps_context && !clears && unit != 8) {
        transfer(code, unit, out);
    } else if ((code & 0xffb00e50) == 0xee800a00 || (code & 0xffbf0ed0) == 0xeeb10ac0) {
        out->effort = EFFORT_FLOAT_DIVIDE; /* VDIV, VSQRT */
    }
}
