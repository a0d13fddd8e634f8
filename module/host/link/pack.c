/* Lays a linked module out as an image: header, code and constants, data, relocations, imports,
 * exports and names. Words are stored as the host has them, which is little-endian. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "module/host/link/module.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the image is little-endian");

struct extent {
    uint32_t stored, used, alignment; /* `stored` ends with the last section that has contents */
};

struct named {
    const char *name;
    uint32_t value;
};
typedef LIST(struct named) names;

static uint32_t round_up(uint32_t size, uint32_t alignment)
{
    return (size + alignment - 1) & -alignment;
}

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static bool belongs(const struct linked_module *module, const struct section *section,
                    enum module_base base)
{
    return (section->flags & SHF_ALLOC) && base_of(module, section->address) == base;
}

static struct extent measure(const struct linked_module *module, enum module_base base,
                             bool with_heap)
{
    struct extent extent = {.alignment = base == BASE_WORKSPACE ? 8 : 4};
    for (size_t i = 0; i < module->elf->sections.count; i++) {
        const struct section *section = &module->elf->sections.at[i];
        if (!belongs(module, section, base) ||
            (!with_heap && strcmp(section->name, ".heap") == 0)) {
            continue;
        }
        uint64_t end = (uint64_t)(section->address - module->origins[base]) + section->size;
        if (end > MODULE_PART_LIMIT) {
            die("%s: %s ends beyond the limit of %d MiB", module->name, section->name,
                MODULE_PART_LIMIT >> 20);
        }
        GElf_Shdr header;
        gelf_getshdr(elf_getscn(module->elf->elf, i), &header);
        extent.alignment = larger(extent.alignment, (uint32_t)header.sh_addralign);
        extent.used = larger(extent.used, round_up((uint32_t)end, 4));
        extent.stored = section->bytes ? larger(extent.stored, (uint32_t)end) : extent.stored;
    }
    extent.stored = round_up(extent.stored, 4);
    return extent;
}

/* Returns the contents of the image or of the workspace as ld left them. */
static uint8_t *flatten(const struct linked_module *module, enum module_base base, uint32_t size)
{
    uint8_t *bytes = allocate(size + 1, 1);
    for (size_t i = 0; i < module->elf->sections.count; i++) {
        const struct section *section = &module->elf->sections.at[i];
        if (belongs(module, section, base) && section->bytes) {
            memcpy(bytes + (section->address - module->origins[base]), section->bytes,
                   section->size);
        }
    }
    return bytes;
}

/* Whether a mapping symbol says that Thumb code is what lies at `address`. */
static bool is_thumb_code(const struct image *elf, uint32_t address)
{
    const struct symbol *last = NULL;
    for (size_t i = 0; i < elf->symbols.count; i++) {
        const struct symbol *symbol = &elf->symbols.at[i];
        if (symbol->name[0] == '$' && symbol->value <= address &&
            (!last || symbol->value >= last->value)) {
            last = symbol;
        }
    }
    if (!last || last->name[1] != 't') {
        return false;
    }
    const struct section *section = &elf->sections.at[last->section];
    return address - section->address < section->size;
}

static uint32_t export_value(const struct linked_module *module, const struct symbol *symbol,
                             const char *name)
{
    const struct section *section = &module->elf->sections.at[symbol->section];
    uint32_t address;
    memcpy(&address, section->bytes + (symbol->value - section->address), sizeof address);
    enum module_base base = base_of(module, address);
    uint32_t offset = address - module->origins[base];
    if (offset > measure(module, base, module->uses_heap).used) {
        die("%s: the export `%s' is not in the module", module->name, name);
    }
    if (base == BASE_IMAGE && address % 2 == 0 && is_thumb_code(module->elf, address)) {
        die("%s: the export `%s' is Thumb code, but not a function; open it with keel_function, or "
            "add `.type %s, %%function'",
            module->name, name, name);
    }
    return module_tagged(offset, base);
}

static uint32_t import_value(const struct linked_module *module, const struct symbol *symbol,
                             const char *name)
{
    (void)name;
    return symbol->value - module->origins[BASE_WORKSPACE];
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct named *)left)->name, ((const struct named *)right)->name);
}

static names collect(const struct linked_module *module, const char *prefix,
                     __typeof__(export_value) value_of)
{
    names found = {0};
    for (size_t i = 0; i < module->elf->symbols.count; i++) {
        const struct symbol *symbol = &module->elf->symbols.at[i];
        if (starts_with(symbol->name, prefix)) {
            const char *name = symbol->name + strlen(prefix);
            APPEND(found, (struct named){name, value_of(module, symbol, name)});
        }
    }
    if (found.at) {
        qsort(found.at, found.count, sizeof *found.at, by_name);
    }
    return found;
}

static uint32_t function_offset(const struct linked_module *module, const char *name)
{
    const struct symbol *symbol = image_symbol(module->elf, name);
    return symbol ? symbol->value - module->origins[BASE_IMAGE] : 0;
}

/* Gives a table its place at the end of the image. */
static struct module_table reserve(struct module_header *header, size_t count, size_t item_size)
{
    struct module_table table = {header->size, (uint32_t)count};
    header->size += (uint32_t)(count * item_size);
    return table;
}

/* Stores the imports and exports, then their names, which start at `offset`. */
static void store_symbols(FILE *out, uint32_t offset, names imports, names exports)
{
    names all = imports;
    for (size_t i = 0; i < exports.count; i++) {
        APPEND(all, exports.at[i]);
    }
    for (size_t i = 0; i < all.count; i++) {
        fwrite(&(struct module_symbol){offset, all.at[i].value}, sizeof(struct module_symbol), 1,
               out);
        offset += (uint32_t)strlen(all.at[i].name) + 1;
    }
    for (size_t i = 0; i < all.count; i++) {
        fwrite(all.at[i].name, strlen(all.at[i].name) + 1, 1, out);
    }
    /* The image is whole words and ends with a 0, even if it has no names. */
    fwrite(&(uint32_t){0}, 1, all.count ? -offset % 4 : 4, out);
}

/* Stores each pointer as an offset from its base, so that the loader has only to add. */
static void store_data(FILE *out, const struct linked_module *module, uint32_t size)
{
    uint8_t *workspace = flatten(module, BASE_WORKSPACE, size);
    uint32_t *relocations = allocate(module->fixups.count + 1, sizeof *relocations);
    for (size_t i = 0; i < module->fixups.count; i++) {
        const struct fixup *fixup = &module->fixups.at[i];
        uint32_t offset = fixup->address - module->origins[BASE_WORKSPACE];
        if (offset < MODULE_RESERVED || offset > size - 4) {
            die("%s: a pointer at 0x%x is outside the data", module->name, fixup->address);
        }
        uint32_t word;
        memcpy(&word, workspace + offset, sizeof word);
        word -= module->origins[fixup->base];
        memcpy(workspace + offset, &word, sizeof word);
        relocations[i] = module_tagged(offset, fixup->base);
    }
    fwrite(workspace + MODULE_RESERVED, 1, size - MODULE_RESERVED, out);
    fwrite(relocations, sizeof *relocations, module->fixups.count, out);
}

struct module_header *pack_module(const struct linked_module *module, uint32_t features)
{
    struct extent code = measure(module, BASE_IMAGE, false);
    struct extent data = measure(module, BASE_WORKSPACE, false);
    struct extent workspace = measure(module, BASE_WORKSPACE, module->uses_heap);
    names imports = collect(module, IMPORT_PREFIX, import_value);
    names exports = collect(module, EXPORT_PREFIX, export_value);
    data.stored = larger(data.stored, MODULE_RESERVED);

    struct module_header header = {
        .magic = MODULE_MAGIC,
        .version = MODULE_VERSION,
        .size = code.used,
        .alignment = code.alignment,
        .features = features,
        .workspace_size = round_up(workspace.used, workspace.alignment),
        .workspace_alignment = workspace.alignment,
        .zeroed_size = data.used - data.stored,
        .start = function_offset(module, "__keel_module_start"),
        .stop = function_offset(module, "__keel_module_stop"),
    };
    header.data = reserve(&header, data.stored - MODULE_RESERVED, 1);
    header.relocations = reserve(&header, module->fixups.count, sizeof(uint32_t));
    header.imports = reserve(&header, imports.count, sizeof(struct module_symbol));
    header.exports = reserve(&header, exports.count, sizeof(struct module_symbol));

    char *bytes;
    size_t size;
    FILE *out = open_memstream(&bytes, &size);
    fwrite(flatten(module, BASE_IMAGE, code.used), 1, code.used, out);
    store_data(out, module, data.stored);
    store_symbols(out, header.size, imports, exports);
    fclose(out);

    header.size = (uint32_t)size;
    struct module_header *image = memcpy(bytes, &header, sizeof header);
    image->checksum = module_checksum(image);
    return image;
}
