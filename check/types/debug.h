/* An index of the image's DWARF. It is built when first needed, and is empty if there is none. */
#pragma once

#include <elfutils/libdw.h>

#include "check/image/program.h"

/* These return false if the DWARF does not say. */
bool die_of_function(struct program *program, const struct function *function, Dwarf_Die *out);
bool type_of_global(struct program *program, const struct object *object, Dwarf_Die *out);

/* The type that `die` refers to, without typedefs and qualifiers. False for void. */
bool type_of(Dwarf_Die *die, Dwarf_Die *out);

/* Replaces the mere declaration of a struct or class with its definition in another unit. */
bool complete_class(struct program *program, Dwarf_Die *class);

/* The same in every unit that has the class. */
uint32_t class_identity(struct program *program, Dwarf_Die *class);

/* The same, from a name as the demangler writes it. Its template arguments may be spelt otherwise.
 */
uint32_t identity_of_name(const char *name);

/* Every definition of a struct, class or union. */
typedef LIST(Dwarf_Die) dies;
dies all_classes(struct program *program);

/* Whether a compiler made it, as against an assembler or something unknown. */
bool is_compiled(struct program *program, const struct function *function);

/* " at FILE:LINE", or "" if that is not known. */
const char *source_place(struct program *program, uint32_t address);

/* Spaces are left out. */
uint32_t hash_text(uint32_t seed, const char *string);

#define FOR_EACH_CHILD(child, parent)                                                              \
    for (Dwarf_Die child##_die,                                                                    \
         *(child) = dwarf_child(parent, &child##_die) ? NULL : &child##_die;                       \
         (child); (child) = dwarf_siblingof(child, child) ? NULL : (child))

/* Whether the code at `address` is the function's own, or from an inlined copy of itself. */
bool is_own_code(struct program *program, const struct function *function, uint32_t address);

bool has_local(struct program *program, const struct function *function, const char *name);
