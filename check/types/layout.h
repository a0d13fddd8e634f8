/* What kind of pointer lies at an offset within a type. */
#pragma once

#include "check/types/debug.h"

/* A pointer type, or the vptr of a class. */
struct type {
    Dwarf_Die die;
    bool is_vptr;
    bool in_union; /* so the word may hold a number instead */
};
typedef LIST(struct type) types;

/* Appends the types of the word at `offset`, plus any multiple of `stride`, from an object of the
 * type `whole`. A union gives several. Appends nothing and returns false if it is no pointer, or
 * one to void. */
bool types_within(struct program *program, Dwarf_Die whole, uint32_t offset, uint32_t stride,
                  types *found);

/* Appends the offset of each function pointer in the type. An array gives those of its
 * first element. */
typedef LIST(uint32_t) offsets;
void add_callback_offsets(struct program *program, Dwarf_Die type, offsets *found);

/* The offset of a member or a base. False for a virtual base or a static member. */
bool offset_of_member(Dwarf_Die *member, uint32_t *offset);

bool is_class(Dwarf_Die *type);
bool is_pointer(Dwarf_Die *type);
