#include "qemu/host/explain/place.h"

#include <dwarf.h>
#include <stdlib.h>
#include <string.h>

#include "module/format.h"
#include "qemu/host/explain/debug.h"

/* Where module/module.ld links a module's code. */
#define MODULE_ORIGIN 0x10000000U

/* Of several names for one function, memcpy is plainer than __aeabi_memcpy. */
static bool is_plainer(const char *name, const char *other)
{
    size_t prefix = strspn(name, "_"), other_prefix = strspn(other, "_");
    return prefix != other_prefix ? prefix < other_prefix : strlen(name) < strlen(other);
}

static uint32_t start_of(const struct symbol *function)
{
    return function->value & ~1U;
}

static const struct symbol *nearer(const struct symbol *best, const struct symbol *other)
{
    bool wins = !best || start_of(other) > start_of(best) ||
                (start_of(other) == start_of(best) && is_plainer(other->name, best->name));
    return wins ? other : best;
}

const struct symbol *function_at(const struct image *image, uint32_t address)
{
    const struct symbol *nearest = NULL, *holder = NULL;
    for (size_t i = 0; i < image->symbols.count; i++) {
        const struct symbol *symbol = &image->symbols.at[i];
        /* The script leaves a name at 0 for each function that it has found no use for. */
        bool is_absent = symbol->section == SHN_ABS && !start_of(symbol);
        if (symbol->type == STT_FUNC && !is_absent && start_of(symbol) <= address) {
            nearest = nearer(nearest, symbol);
            holder = address - start_of(symbol) < symbol->size ? nearer(holder, symbol) : holder;
        }
    }
    /* Assembly often gives no size, and then reaches to the next function of its section. */
    bool reaches = nearest && !nearest->size &&
                   image_bytes(image, start_of(nearest), address - start_of(nearest) + 1);
    return reaches ? nearest : holder;
}

static const char *string_attribute(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

static Dwarf_Word number_attribute(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr(die, name, &attribute), &value);
    return value;
}

/* The entries for a function's code, from the unit inwards. The linker leaves the entries of
 * functions that it dropped at address 0, where they overlap real code, so the outermost must
 * start where the symbol does. */
typedef LIST(Dwarf_Die) scopes;

static bool starts_at(Dwarf_Die *die, uint32_t start)
{
    Dwarf_Addr base, low, high;
    for (ptrdiff_t next = 0; (next = dwarf_ranges(die, next, &base, &low, &high)) > 0;) {
        if (low == start) {
            return true;
        }
    }
    return false;
}

static void find_scopes(Dwarf_Die *parent, uint32_t start, uint32_t address, scopes *found)
{
    Dwarf_Die die;
    size_t depth = found->count;
    for (int end = dwarf_child(parent, &die); !end && found->count == depth;
         end = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        bool holds = depth ? tag == DW_TAG_inlined_subroutine && dwarf_haspc(&die, address) > 0
                           : tag == DW_TAG_subprogram && starts_at(&die, start);
        if (holds) {
            APPEND(*found, die);
        }
        find_scopes(&die, start, address, found);
    }
}

/* A unit may claim an address for a function that was dropped, and give another function's line. */
static Dwarf_Line *line_within(Dwarf_Die *unit, const struct symbol *function, uint32_t address)
{
    Dwarf_Line *line = dwarf_haspc(unit, address) > 0 ? dwarf_getsrc_die(unit, address) : NULL;
    Dwarf_Addr from;
    return line && dwarf_lineaddr(line, &from) == 0 && from >= start_of(function) ? line : NULL;
}

static void add_places(places *found, Dwarf_Die *unit, scopes within, struct place place)
{
    Dwarf_Files *files = NULL;
    dwarf_getsrcfiles(unit, &files, NULL);
    const char *outermost = place.function;
    for (size_t i = within.count; i-- > 1;) {
        Dwarf_Die *die = &within.at[i];
        place.function =
            string_attribute(die, DW_AT_linkage_name) ?: string_attribute(die, DW_AT_name) ?: "?";
        APPEND(*found, place);
        place.file = dwarf_filesrc(files, number_attribute(die, DW_AT_call_file), NULL, NULL);
        place.line = (int)number_attribute(die, DW_AT_call_line);
    }
    place.function = outermost;
    APPEND(*found, place);
}

static struct place place_without_function(const struct image *image, uint32_t address)
{
    for (size_t i = 0; i < image->symbols.count; i++) {
        const struct symbol *symbol = &image->symbols.at[i];
        uint32_t offset = address - symbol->value, magic = MODULE_MAGIC;
        const uint8_t *bytes = offset < symbol->size ? image_bytes(image, symbol->value, 4) : NULL;
        if (bytes && memcmp(bytes, &magic, sizeof magic) == 0) {
            return (struct place){.function = text("the module `%s'", symbol->name),
                                  .address = MODULE_ORIGIN + offset};
        }
    }
    return (struct place){.function = "no known function", .address = address};
}

places places_at(const struct image *image, uint32_t address)
{
    places found = {0};
    const struct symbol *function = function_at(image, address);
    if (!function) {
        APPEND(found, place_without_function(image, address));
        return found;
    }
    struct place place = {.function = function->name,
                          .address = address,
                          .is_keels = starts_with(function->name, "__keel_")};
    Dwarf *dwarf = debug_information(image);
    Dwarf_CU *next = NULL;
    Dwarf_Die unit;
    while (dwarf && !found.count && !dwarf_get_units(dwarf, next, &next, NULL, NULL, &unit, NULL)) {
        Dwarf_Line *line = line_within(&unit, function, address);
        if (line) {
            scopes within = {0};
            find_scopes(&unit, start_of(function), address, &within);
            place.file = dwarf_linesrc(line, NULL, NULL);
            dwarf_lineno(line, &place.line);
            place.is_keels = strcmp(string_attribute(&unit, DW_AT_comp_dir) ?: "", "keel") == 0;
            add_places(&found, &unit, within, place);
            free(within.at);
        }
    }
    if (!found.count) {
        APPEND(found, place);
    }
    return found;
}
