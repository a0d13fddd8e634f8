/* The object files among a link's inputs, with each member of a library as one more. */
#pragma once

#include <gelf.h>

#include "host/util.h"

struct object_file {
    Elf *elf;
    const char *file, *member; /* `member` is NULL in a plain object */
    const char *place;         /* "file" or "file(member)" */
    Elf_Data *symbols;         /* NULL if it has none */
    size_t symbol_names, first_global;
};

typedef LIST(struct object_file) object_files;

/* Appends what `file` holds. Returns false if some of it is not ELF, such as a linker script,
 * LLVM's bitcode or a thin archive. */
bool objects_open(const char *file, object_files *found);

const char *object_symbol_name(const struct object_file *object, const GElf_Sym *symbol);
