/* The global symbols of a link's objects and libraries, LTO ones too, as nm lists them. */
#pragma once

#include "host/objects.h"

struct input_symbol {
    const char *name;
    const char *file, *member; /* `member` is NULL in a plain object */
    char kind;                 /* nm's letter: T is a function, W a weak one, U a reference */
};

typedef struct {
    struct input_symbol *at;
    size_t count;
    object_files objects; /* those of the inputs that are ELF files */
} input_symbols;

/* Sorted by name. `plugin` may be NULL. */
input_symbols inputs_read(const char *nm, const char *plugin, strings files);

/* The first symbol of that name whose kind is one of `kinds`, or NULL. */
const struct input_symbol *inputs_find(input_symbols symbols, const char *name, const char *kinds);
const struct input_symbol *inputs_find_prefix(input_symbols symbols, const char *prefix,
                                              const char *kinds);

/* The symbols that follow `symbol`, in which to find the next of its name. */
input_symbols inputs_after(input_symbols symbols, const struct input_symbol *symbol);

/* The name as written, if `name` is that of a C++ function with no parameters; else `name`. */
const char *inputs_plain_name(const char *name);

/* "file" or "file(member)". */
const char *input_place(const struct input_symbol *symbol);
