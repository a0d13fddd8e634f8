/* The registers and the stack frame at one point of a walk, and what instructions do to them. */
#pragma once

#include "check/image/program.h"

enum { MOST_SLOTS = 24 };

struct slot {
    struct value address, value;
    bool doubtful; /* other code has run since, with a pointer to somewhere above the slot */
};

struct machine {
    struct value registers[PC];
    int32_t leak; /* the lowest place in the frame that a pointer is known to lead to */
    uint8_t slot_count;
    struct slot slots[MOST_SLOTS];
};

struct walk {
    struct program *program;
    struct function *function;
    struct value frame, return_address; /* SP and lr on entry */

    /* Start-up code takes its operands from tables, in loops that must be followed turn by turn. */
    bool is_start_up;

    bool switches_task; /* it has set the process stack pointer */
};

struct machine machine_on_entry(struct walk *walk);

/* Widens `known` to cover `other` too, before the instruction `at`. `place` tells apart the
 * machines that are kept for one instruction. Returns whether `known` changed. */
bool machine_merge(struct walk *walk, struct machine *known, const struct machine *other,
                   uint32_t at, uint32_t place);
bool machine_equals(const struct machine *left, const struct machine *right);

/* Does all that `instruction` does but branch or call. Returns what it writes to the PC. */
struct value execute(struct walk *walk, struct machine *machine,
                     const struct instruction *instruction);

/* The operand that `second`, `shift` and `immediate` describe. */
struct value second_operand(struct walk *walk, struct machine *machine,
                            const struct instruction *instruction);

void store_slot(struct walk *walk, struct machine *machine, struct value address, unsigned bytes,
                const struct value *value);
const struct slot *find_slot(const struct machine *machine, struct value address);

/* Notes that `value` goes where the walk cannot follow it. */
void let_escape(struct walk *walk, struct machine *machine, struct value value);
void leak_if_in_frame(struct walk *walk, struct machine *machine, struct value value);

/* Forgets the slots that a leaked pointer could have been used to change. */
void doubt_slots(struct walk *walk, struct machine *machine);

/* The function, or the part of one, that owns the stack in use, and how much of it is in use. */
struct function *stack_owner(const struct machine *machine);
uint32_t stack_depth(const struct machine *machine);

/* Looks through a reload. */
struct value settled(struct value value);
