/* What keel-layout's two halves share. */
#pragma once

#include <elfutils/libdw.h>
#include <stdio.h>

#include "host/util.h"

/* Writes the assembler's symbols for a struct, class, union or enum. `scope` is "" or the enclosing
 * names, each followed by a dot. `name` is NULL for an anonymous enum. */
void describe_type(FILE *out, const char *scope, const char *name, Dwarf_Die *type);

/* Replaces `type` by what lies under its typedefs and qualifiers. Returns whether that is a
 * complete struct, class, union or enum. */
bool is_describable(Dwarf_Die *type);

/* Whether it is a struct, a class or a union. */
bool has_members(Dwarf_Die *type);

/* Whether the assembler takes `name` as a symbol. A template's name, for one, it does not. */
bool is_symbol(const char *name);

/* Steps `child`, which starts zeroed, through the children of `parent`. */
static inline bool next_child(Dwarf_Die *parent, Dwarf_Die *child)
{
    return (child->addr ? dwarf_siblingof(child, child) : dwarf_child(parent, child)) == 0;
}
