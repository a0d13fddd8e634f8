/* As much of an instruction as the cycle model and the call stack need. It is read from the bits,
 * because QEMU's disassembler splits the ARMv8-M instructions that it does not know. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum operation {
    PLAIN,
    SHIFT_BY_REGISTER,
    LOAD,
    STORE,
    INDEXED_STORE, /* with a register as its offset */
    LOAD_MANY,
    STORE_MANY,
    MULTIPLY,
    MULTIPLY_ADD,
    LONG_MULTIPLY,
    LONG_MULTIPLY_ADD,
    DIVIDE,
    FLOAT_DIVIDE,
    TABLE_BRANCH,
    STATUS_MOVE,
    BARRIER,
    SLEEP,
    SWAP,
    CALL,
    OPERATIONS
};

struct instruction {
    uint32_t end; /* the address that follows it */
    enum operation operation;
    unsigned words;          /* that LOAD_MANY or STORE_MANY moves */
    unsigned loaded;         /* a LOAD's register, as a bit */
    unsigned address_from;   /* the registers of a single load's or store's address, as bits */
    bool links, is_indirect; /* it sets lr for a call; if it jumps, it may be a return */
};

static inline bool thumb_is_wide(uint32_t halfword)
{
    return halfword >= 0xe800;
}

/* A wide Thumb instruction has its first halfword in the top of `bits`. */
struct instruction decode_thumb(uint32_t address, uint32_t bits);
struct instruction decode_arm(uint32_t address, uint32_t bits);
