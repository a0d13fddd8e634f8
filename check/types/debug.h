/* An index of the image's DWARF. It is built when first needed, and is empty if there is none. */
#pragma once

#include <elfutils/libdw.h>

#include "check/image/program.h"
#include "host/inputs.h"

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

/* "FUNCTION at FILE:LINE", or as much of that as is known. */
const char *code_place(struct program *program, uint32_t address);

/* The global functions that the units define (T), linked or not, or only declare (U). */
input_symbols described_functions(struct program *program);

/* Spaces are left out. */
uint32_t hash_text(uint32_t seed, const char *string);

#define FOR_EACH_CHILD(child, parent)                                                              \
    for (Dwarf_Die child##_die,                                                                    \
         *(child) = dwarf_child(parent, &child##_die) ? NULL : &child##_die;                       \
         (child); (child) = dwarf_siblingof(child, child) ? NULL : (child))

/* The function, and then each that is inlined in the one before at `address`. */
dies frames_at(struct program *program, const struct function *function, uint32_t address);

/* The function itself and those inlined in it, as far as their names begin with `start`. */
dies copies_within(struct program *program, const struct function *function, const char *start);

bool is_polymorphic(Dwarf_Die *class);

/* Whether the compiler, and not the program, has written the method. */
bool is_implicit(Dwarf_Die *method);

/* Whether it is declared in a header of the C++ library. */
bool is_in_library_header(Dwarf_Die *die);

/* Whether `address` is in code that was built as a part of keel. */
bool is_keels_code(struct program *program, uint32_t address);

bool has_local(struct program *program, const struct function *function, const char *name);
