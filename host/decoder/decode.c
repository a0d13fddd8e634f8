/* Picks the instruction set, and gives the instructions of an IT block their conditions. */
#include "host/decoder/forms.h"

enum { FIRST_WIDE = 0xe800 };

static uint32_t halfword(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

/* Returns the ITSTATE for the next instruction. */
static uint8_t apply_if_then(uint8_t state, struct instruction *out)
{
    out->condition = state >> 4 > ALWAYS ? ALWAYS : state >> 4;
    if (out->size == 2 && out->writes) {
        out->sets_flags = false;
    }
    return state & 7 ? (uint8_t)((state & 0xe0) | ((state << 1) & 0x1f)) : 0;
}

bool decode(const uint8_t *bytes, size_t available, uint32_t address, bool thumb, uint8_t *if_then,
            struct instruction *out)
{
    uint32_t first = available >= 2 ? halfword(bytes) : 0;
    uint8_t size = thumb && first < FIRST_WIDE ? 2 : 4;
    if (available < size) {
        return false;
    }
    *out = (struct instruction){.address = address,
                                .size = size,
                                .thumb = thumb,
                                .condition = ALWAYS,
                                .destination = NO_REGISTER,
                                .first = NO_REGISTER,
                                .second = NO_REGISTER,
                                .addend = NO_REGISTER};
    if (!thumb) {
        decode_arm(halfword(bytes + 2) << 16 | first, out);
    } else if (size == 4) {
        decode_wide(first << 16 | halfword(bytes + 2), out);
    } else if (first >> 8 == 0xbf && (first & 0xf)) {
        *if_then = (uint8_t)first;
        return true;
    } else {
        decode_narrow(first, out);
    }
    /* Linkers fill gaps with zeros, which change no register in either state. */
    if (first == 0 && (thumb || halfword(bytes + 2) == 0)) {
        out->operation = OP_PADDING;
    }
    *if_then = *if_then ? apply_if_then(*if_then, out) : 0;
    out->immediate += is_direct(out) ? address : 0;
    return true;
}
