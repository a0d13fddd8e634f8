/* An ARM or Thumb instruction, reduced to what it does to registers, the stack and the flow of
 * control. The decoder knows ARMv4T, the common additions of ARMv5, and Cortex-M up to ARMv8.1-M.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "host/decoder/effort.h"

enum { IP = 12, SP, LR, PC, NO_REGISTER };
enum { ARGUMENT_REGISTERS = 4, SCRATCH_REGISTERS = 0xf | 1 << IP };

/* Conditions as the architecture numbers them: each is the opposite of its neighbour. */
enum { EQ, NE, HS, LO, MI, PL, VS, VC, HI, LS, GE, LT, GT, LE, ALWAYS };

enum {
    MODE_USER = 0x10,
    MODE_FIQ,
    MODE_IRQ,
    MODE_SVC,
    MODE_ABORT = 0x17,
    MODE_UNDEFINED = 0x1b,
    MODE_SYSTEM = 0x1f,
    MODE_BITS = 0x1f
};

enum operation {
    OP_OTHER, /* gives the registers in `writes` values that are not followed */
    OP_PADDING,
    OP_UNDECODED,
    OP_TRAP,

    /* destination = first OP (second << shift), with `immediate` if there is no second */
    OP_MOVE,
    OP_MOVE_NOT,
    OP_MOVE_TOP,
    OP_ADD,
    OP_SUBTRACT,
    OP_SUBTRACT_FROM,
    OP_AND,
    OP_CLEAR,
    OP_OR,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_EXTRACT,  /* the bits that `immediate` has, moved down to bit 0 */
    OP_MULTIPLY, /* plus `addend`, if there is one */
    OP_COMPARE,
    OP_SET_MODE,

    /* `list` to or from first + (second << shift) + immediate; then first += step */
    OP_LOAD,
    OP_STORE,

    OP_BRANCH,       /* to `immediate` */
    OP_BRANCH_MAYBE, /* the same, on a test that is not of the flags */
    OP_CALL,         /* `immediate`, or `second` if there is one */
    OP_TABLE_BRANCH,
};

struct instruction {
    uint32_t address, immediate;
    uint64_t list; /* `count` registers of four bits each, the lowest address first */
    int16_t step;
    uint16_t reads, writes; /* masks; `reads` has the operands that no other member expresses */
    uint16_t bytes;         /* of memory that it touches */
    uint8_t operation, effort, size, condition, count;
    uint8_t destination, first, second, addend, shift;
    bool thumb : 1, sets_flags : 1, uses_fpu : 1, uses_dsp : 1, semihosts : 1, calls_supervisor : 1;
    bool extends_sign : 1;   /* of a byte or a halfword that it loads */
    bool ends_exception : 1; /* ARM7's returns that restore the status register */
    bool sets_process_stack : 1;

    /* The decoder leaves these clear, for a caller that has seen the whole program. */
    bool joins : 1;    /* more than one path may arrive here */
    bool is_entry : 1; /* of a function */
    bool reached : 1;
};

/* Decodes the instruction at `address`, from the `available` bytes there. Returns false if they
 * are too few. `if_then` carries an IT block's state to the next instruction, and starts as 0. */
bool decode(const uint8_t *bytes, size_t available, uint32_t address, bool thumb, uint8_t *if_then,
            struct instruction *out);

static inline uint16_t bit(unsigned reg)
{
    return (uint16_t)(1U << reg);
}

static inline uint32_t end_of(const struct instruction *instruction)
{
    return instruction->address + instruction->size;
}

/* What the instruction reads from the PC. */
static inline uint32_t pc_value(const struct instruction *instruction)
{
    return instruction->address + (instruction->thumb ? 4 : 8);
}

/* Where a load from a literal pool reads. */
static inline uint32_t literal_address(const struct instruction *load)
{
    return (pc_value(load) & ~3U) + load->immediate;
}

static inline bool is_literal_load(const struct instruction *instruction)
{
    return instruction->operation == OP_LOAD && instruction->first == PC &&
           instruction->second == NO_REGISTER;
}

/* Whether it sets lr for a call. ARMv4T does that by hand before it jumps through a pointer. */
static inline bool sets_link(const struct instruction *instruction)
{
    return instruction->operation == OP_CALL ||
           (instruction->destination == LR && instruction->second == PC);
}

static inline bool is_direct(const struct instruction *instruction)
{
    return instruction->operation == OP_BRANCH || instruction->operation == OP_BRANCH_MAYBE ||
           (instruction->operation == OP_CALL && instruction->second == NO_REGISTER);
}

/* Whether control, if the condition holds, never reaches the next instruction. */
static inline bool is_jump(const struct instruction *instruction)
{
    return instruction->operation == OP_BRANCH || instruction->operation == OP_TABLE_BRANCH ||
           instruction->operation == OP_TRAP || (instruction->writes & bit(PC));
}

/* The usual ways back. Thumb code for ARMv4T also returns through any low register. */
static inline bool is_return(const struct instruction *instruction)
{
    return (instruction->writes & bit(PC)) &&
           (instruction->operation == OP_LOAD ? instruction->first == SP
                                              : instruction->second == LR);
}
