#include "host/inputs.h"

#include <stdlib.h>
#include <string.h>

#include "host/capture.h"

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct input_symbol *)left)->name,
                  ((const struct input_symbol *)right)->name);
}

/* A line is "FILE: NAME KIND VALUE SIZE" or "FILE[MEMBER]: ...", and FILE may hold anything. */
static void read_line(input_symbols *symbols, char *line)
{
    char *colon = strrchr(line, ':');
    char *space = colon && colon[1] == ' ' ? strchr(colon + 2, ' ') : NULL;
    if (!space) {
        return;
    }
    *colon = *space = '\0';
    char *member = colon > line && colon[-1] == ']' ? strrchr(line, '[') : NULL;
    if (member) {
        *member++ = colon[-1] = '\0';
    }
    APPEND(*symbols, (struct input_symbol){colon + 2, line, member, space[1]});
}

static void read_through_nm(input_symbols *symbols, const char *nm, const char *plugin,
                            strings files)
{
    strings argv = {0};
    EXTEND(argv, nm, "-APgp");
    if (plugin) {
        APPEND(argv, text("--plugin=%s", plugin));
    }
    APPEND(argv, "--");
    extend(&argv, files);
    char *rest = capture(argv).out;
    for (char *line; (line = strsep(&rest, "\n"));) {
        read_line(symbols, line);
    }
}

static int kind_of(const struct object_file *object, const GElf_Sym *symbol)
{
    bool is_undefined = symbol->st_shndx == SHN_UNDEF;
    if (GELF_ST_BIND(symbol->st_info) == STB_WEAK) {
        return (is_undefined ? "wv" : "WV")[GELF_ST_TYPE(symbol->st_info) == STT_OBJECT];
    }
    GElf_Shdr section;
    if (is_undefined || !gelf_getshdr(elf_getscn(object->elf, symbol->st_shndx), &section)) {
        return is_undefined ? 'U' : symbol->st_shndx == SHN_COMMON ? 'C' : 'A';
    }
    return section.sh_flags & SHF_EXECINSTR ? 'T'
           : section.sh_type == SHT_NOBITS  ? 'B'
           : section.sh_flags & SHF_WRITE   ? 'D'
                                            : 'R';
}

/* This is quicker than nm. Returns false, and adds no symbols, if only nm can read the file. */
static bool read_directly(input_symbols *symbols, const char *file)
{
    size_t before = symbols->count, first_object = symbols->objects.count;
    bool is_plain = objects_open(file, &symbols->objects);
    for (size_t i = first_object; is_plain && i < symbols->objects.count; i++) {
        const struct object_file *object = &symbols->objects.at[i];
        GElf_Sym symbol;
        for (int at = (int)object->first_global; gelf_getsym(object->symbols, at, &symbol); at++) {
            const char *name = object_symbol_name(object, &symbol);
            is_plain &= strcmp(name, "__gnu_lto_slim") != 0 && symbol.st_shndx != SHN_XINDEX;
            APPEND(*symbols, (struct input_symbol){name, file, object->member,
                                                   (char)kind_of(object, &symbol)});
        }
    }
    symbols->count = is_plain ? symbols->count : before;
    return is_plain;
}

input_symbols inputs_read(const char *nm, const char *plugin, strings files)
{
    input_symbols symbols = {0};
    strings others = {0};
    for (size_t i = 0; i < files.count; i++) {
        if (!read_directly(&symbols, files.at[i])) {
            APPEND(others, files.at[i]);
        }
    }
    if (others.count) {
        read_through_nm(&symbols, nm, plugin, others);
    }
    if (symbols.count) {
        qsort(symbols.at, symbols.count, sizeof *symbols.at, by_name);
    }
    return symbols;
}

/* Compares `length` bytes of each name. */
static const struct input_symbol *find(input_symbols symbols, const char *name, size_t length,
                                       const char *kinds)
{
    size_t low = 0, high = symbols.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(symbols.at[middle].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; low < symbols.count && strncmp(symbols.at[low].name, name, length) == 0; low++) {
        if (strchr(kinds, symbols.at[low].kind)) {
            return &symbols.at[low];
        }
    }
    return NULL;
}

const struct input_symbol *inputs_find(input_symbols symbols, const char *name, const char *kinds)
{
    return find(symbols, name, strlen(name) + 1, kinds);
}

const struct input_symbol *inputs_find_prefix(input_symbols symbols, const char *prefix,
                                              const char *kinds)
{
    return find(symbols, prefix, strlen(prefix), kinds);
}

input_symbols inputs_after(input_symbols symbols, const struct input_symbol *symbol)
{
    size_t skipped = (size_t)(symbol - symbols.at) + 1;
    return (input_symbols){symbols.at + skipped, symbols.count - skipped, symbols.objects};
}

const char *inputs_plain_name(const char *name)
{
    char *plain = NULL;
    size_t length = starts_with(name, "_Z") ? strtoul(name + 2, &plain, 10) : 0;
    bool simple = length && strlen(plain) - 1 == length && plain[length] == 'v';
    return simple ? text("%.*s", (int)length, plain) : name;
}

const char *input_place(const struct input_symbol *symbol)
{
    return symbol->member ? text("%s(%s)", symbol->file, symbol->member) : symbol->file;
}
