/* The forms that the instruction sets share. Private to the decoder, whose bit patterns are those
 * of the Armv8-M and ARMv5 architecture manuals. */
#pragma once

#include "host/decoder/instruction.h"

/* A wide Thumb instruction has its first halfword at the top of `code`. A direct branch gets the
 * distance from its own address as its `immediate`. */
void decode_narrow(uint32_t code, struct instruction *out);
void decode_wide(uint32_t code, struct instruction *out);
void decode_arm(uint32_t code, struct instruction *out);
void decode_coprocessor(uint32_t code, struct instruction *out);

static inline uint32_t field(uint32_t code, unsigned lowest, unsigned width)
{
    return code >> lowest & ((1U << width) - 1);
}

static inline bool flag(uint32_t code, unsigned position)
{
    return code >> position & 1;
}

static inline uint32_t sign_extended(uint32_t number, unsigned width)
{
    return (number ^ 1U << (width - 1)) - (1U << (width - 1));
}

static inline uint32_t rotated_right(uint32_t number, unsigned places)
{
    return number >> places | number << (-places & 31);
}

/* A register as a mask, for fields in which 13 and 15 mean no register. */
static inline uint16_t general(uint32_t reg)
{
    return reg == SP || reg == PC ? 0 : bit(reg);
}

enum shift_kind { LSL, LSR, ASR, ROR };

/* Sets `writes` and `reads`, for an operation whose result is not followed. */
void form_other(struct instruction *out, unsigned writes, unsigned reads);

/* `destination` and `first` may be NO_REGISTER, and `operation` may be OP_OTHER. */
void form_immediate(struct instruction *out, enum operation operation, uint32_t destination,
                    uint32_t first, uint32_t immediate);
void form_register(struct instruction *out, enum operation operation, uint32_t destination,
                   uint32_t first, uint32_t second);
void form_shifted(struct instruction *out, enum operation operation, uint32_t destination,
                  uint32_t first, uint32_t second, enum shift_kind kind, uint32_t places);
void form_shift_by_register(struct instruction *out, enum shift_kind kind, uint32_t destination,
                            uint32_t first, uint32_t second);
void form_multiply(struct instruction *out, uint32_t destination, uint32_t first, uint32_t second,
                   uint32_t addend);
void form_branch(struct instruction *out, enum operation operation, uint32_t distance_from_pc);
void form_call_through(struct instruction *out, uint32_t reg);
void form_hint(struct instruction *out, uint32_t number);

/* A load or a store at `base`. `reg` is NO_REGISTER if it is not of a core register. */
void form_transfer(struct instruction *out, bool loads, uint32_t reg, uint32_t base,
                   uint32_t bytes);
void form_pair(struct instruction *out, bool loads, uint32_t low, uint32_t high, uint32_t base);
void form_multiple(struct instruction *out, bool loads, uint32_t registers, uint32_t base, bool up,
                   bool before, bool writes_back);

/* These add to a load or a store. An offset that does not come `before` the access comes after. */
void add_offset(struct instruction *out, uint32_t offset, bool up, bool before, bool writes_back);
void add_index(struct instruction *out, uint32_t index, uint32_t shift);
