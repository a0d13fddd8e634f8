/* The functions that a piece of evidence about an indirect call admits. */
#pragma once

#include "check/types/signature.h"

/* Compared with memcmp, so it has no padding. */
struct evidence {
    enum {
        BY_TYPE,
        BY_DOUBTED_TYPE,
        BY_SLOT,
        BY_SLOT_AND_TYPE,
        BY_MEMBER, /* read as unknown->first->second, at `first_offset` and `offset` */
        BY_NOTHING,
    } kind;
    uint32_t class;
    int32_t offset, first_offset;
    struct signature signature;
};

/* Calls with the same evidence share one choice, which keeps the graph linear in size. `class` is
 * for a slot, and may be NULL. */
struct function *choice_for(struct program *program, struct evidence evidence, Dwarf_Die *class);

/* Adds each target once, and frees the list. */
void add_targets(struct function *choice, functions targets);

/* After the last choice_for. */
void finish_choices(struct program *program);
