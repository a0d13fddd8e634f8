/* Makes sure that every handler that the program defines is the one in its vector. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/capture.h"
#include "host/handler_names.h"
#include "host/section_faults.h"
#include "linker/host/front/link.h"
#include "linker/host/script/vectors.h"

static bool is_on_demand(const struct link *link, const struct input_symbol *symbol)
{
    for (size_t i = 0; i < link->command->inputs.count; i++) {
        if (strcmp(link->command->inputs.at[i].path, symbol->file) == 0) {
            return link->command->inputs.at[i].on_demand;
        }
    }
    return false;
}

static struct captured member_holding(const struct link *link, const struct input_symbol *symbol)
{
    const char *argv[] = {
        text("%sar", link->command->tools), "p", "--", symbol->file, symbol->member, NULL};
    return capture((strings){argv, COUNT(argv) - 1});
}

/* ld stops searching at a weak definition, and would never open the member with the strong one.
 * Nor does the script make it search for a library's name, such as usart1_isr. */
static void prefer_strong(const struct link *link, const char *name, strings *places,
                          strings *extracted)
{
    const struct input_symbol *weak = inputs_find(link->symbols, name, "W");
    const struct input_symbol *strong = inputs_find(link->symbols, name, "T");
    for (const struct input_symbol *other = strong; other;
         other = inputs_find(inputs_after(link->symbols, other), name, "T")) {
        if (!is_on_demand(link, other)) {
            return;
        }
    }
    if (!(weak || may_be_helper(name)) || !strong || contains(*places, input_place(strong))) {
        return;
    }
    /* ar prints the first member of that name, which need not be the one meant. */
    struct captured member = member_holding(link, strong);
    const char *path = scratch_file(text("%zu-%s", extracted->count, basename(strong->member)),
                                    member.out, member.out_size);
    const char *files[] = {path};
    input_symbols held =
        inputs_read(text("%snm", link->command->tools), link->command->plugin, (strings){files, 1});
    if (!inputs_find(held, name, "T")) {
        die("%s%s in %s: give that source file a name that no other in its library has",
            weak ? text("the weak %s in %s would beat the one", name, input_place(weak)) : name,
            weak ? "" : " would be left", input_place(strong));
    }
    APPEND(*places, input_place(strong));
    APPEND(*extracted, path);
}

static void refuse_rivals(const struct link *link, strings names)
{
    const struct input_symbol *first = NULL;
    for (size_t i = 0; i < names.count; i++) {
        const struct input_symbol *symbol = inputs_find(link->symbols, names.at[i], "T");
        /* The vector takes the last of its names that anything defines. */
        const struct input_symbol *weak = inputs_find(link->symbols, names.at[i], "W");
        if (weak && first && !symbol) {
            die("the weak %s in %s would beat %s in %s: rename that one to %s", weak->name,
                input_place(weak), first->name, input_place(first), weak->name);
        }
        first = symbol ? symbol : first;
    }
}

static bool is_any_defined(const struct link *link, strings names, const char *kinds)
{
    for (size_t i = 0; i < names.count; i++) {
        if (inputs_find(link->symbols, names.at[i], kinds)) {
            return true;
        }
    }
    return false;
}

/* A driver's handler is meant to be linked only along with its driver, and to be replaced. */
static strings without_drivers(strings names)
{
    strings kept = {0};
    for (size_t i = 0; i < names.count; i++) {
        add_if(&kept, !ends_with(names.at[i], DRIVER_SUFFIX), names.at[i]);
    }
    return kept;
}

strings handlers_prepare(const struct link *link)
{
    strings names = hook_names(), places = {0}, extracted = {0};
    vectors all = vectors_of(link->device);
    for (const struct vector *vector = all.at; vector != all.at + all.count; vector++) {
        extend(&names, vector->names);
        if (link->options->no_startup) {
            continue;
        }
        refuse_rivals(link, vector->names);
        if (!is_any_defined(link, vector->names, "T")) {
            extend(&names, without_drivers(vector->library_names));
        }
    }
    for (size_t i = 0; i < names.count; i++) {
        prefer_strong(link, names.at[i], &places, &extracted);
    }
    return extracted;
}

/* By -u, --defsym or the user's own script, none of which leaves a relocation. */
static bool is_asked_for(const void *context, const struct symbol *function)
{
    const struct link *link = context;
    const char *name = function->name;
    for (size_t i = 0; i < link->command->all.count; i++) {
        if (ends_with(link->command->all.at[i], name)) {
            return true;
        }
    }
    return link->options->script && strstr(read_file(link->options->script, NULL), name);
}

static link_faults stray_handlers(const struct link *link, const struct image *image, vectors all)
{
    strings known = {0};
    for (size_t i = 0; i < all.count; i++) {
        extend(&known, all.at[i].names);
    }
    for (size_t i = 0; i < all.count; i++) {
        extend(&known, without_drivers(all.at[i].library_names));
    }
    link_faults faults = {0};
    find_stray_handlers(&(struct handler_search){.image = image,
                                                 .inputs = link->symbols,
                                                 .vector_names = known,
                                                 .target = link->device->name,
                                                 .handler_suffix = link->device->handler_suffix,
                                                 .is_arm7 = link->device->architecture == ARMV4T,
                                                 .is_used = is_asked_for,
                                                 .context = link},
                        &faults);
    return faults;
}

/* A program's own table has names of its own, but C++ mangles those too. */
static link_faults only_mangled(link_faults faults)
{
    link_faults kept = {0};
    for (size_t i = 0; i < faults.count; i++) {
        if (strstr(faults.at[i].remedy, "extern \"C\"")) {
            APPEND(kept, faults.at[i]);
        }
    }
    return kept;
}

static void refuse_unnumbered_drivers(const struct link *link)
{
    for (size_t i = 0; !link->options->request.cmsis_header && i < link->symbols.count; i++) {
        const struct input_symbol *symbol = &link->symbols.at[i];
        if (symbol->kind == 'T' && ends_with(symbol->name, DRIVER_SUFFIX) &&
            !link->device->interrupts.count) {
            die("%s in %s is in no vector: name the part's header with --cmsis-header=FILE",
                symbol->name, input_place(symbol));
        }
    }
}

/* GCC's LTO hides a table's entries, and only the map shows that there was one. */
static void refuse_compiled_table(pieces map)
{
    for (size_t i = 0; i < map.count; i++) {
        const struct piece *piece = &map.at[i];
        if (piece->is_dropped && is_table_section(piece->name) && strstr(piece->file, ".ltrans")) {
            die("keel's vector table replaces the program's own, in %s: remove it and give the "
                "handlers the names that keel-config --script lists, or use --no-startup",
                piece->name);
        }
    }
}

/* find_dropped cannot see the sections that GCC's LTO makes. */
static void find_in_map(const struct image *image, pieces map, link_faults *faults)
{
    for (const struct piece *piece = map.at; piece != map.at + map.count; piece++) {
        if (!strstr(piece->file, ".ltrans") || is_ordinary_section(piece->name) ||
            is_table_section(piece->name)) {
            continue;
        }
        if (piece->is_dropped) {
            find_lost_section(image, piece->name, piece->name, faults);
        } else if (!(piece->section->flags & SHF_EXECINSTR)) {
            find_missed_bank(image, piece->name, piece->name, piece->address, faults);
        }
    }
}

static void find_in_compiled(const struct link *link, const struct image *image, bool with_tables,
                             link_faults *faults)
{
    input_symbols inputs = link->symbols;
    inputs.objects = (object_files){0};
    for (size_t i = 0; i < link->compiled.count; i++) {
        objects_open(link->compiled.at[i], &inputs.objects);
    }
    for (size_t i = 0; i < inputs.objects.count; i++) {
        inputs.objects.at[i].place = "the code that LTO made";
    }
    link_faults found = {0};
    find_dropped(image, inputs, &found);
    for (size_t i = 0; i < found.count; i++) {
        if (with_tables || strcmp(found.at[i].kind, "own-vectors") != 0) {
            APPEND(*faults, found.at[i]);
        }
    }
}

/* An ARM7 vector loads pc without changing state. */
static void refuse_thumb_entries(const struct image *image, vectors all)
{
    for (size_t i = 0; i < all.count; i++) {
        const struct symbol *entry = image_symbol(image, all.at[i].names.at[0]);
        if (all.at[i].slot >= 0 && entry && (entry->value & 1)) {
            die("%s is Thumb code, but the core enters it in ARM state: build it with -marm",
                entry->name);
        }
    }
}

void handlers_check(const struct link *link, const struct image *image, pieces map)
{
    vectors all = vectors_of(link->device);
    link_faults faults = stray_handlers(link, image, all);
    if (link->options->no_startup) {
        refuse_faults(only_mangled(faults));
        return;
    }
    find_dropped(image, link->symbols, &faults);
    /* LTO hides which of a table's entries are defaults. A start-up file with a weak NMI handler
     * has the usual names, and loses nothing. */
    bool with_tables = !is_any_defined(link, all.at[0].names, "W");
    find_in_compiled(link, image, with_tables, &faults);
    find_in_map(image, map, &faults);
    find_misplaced(image, &faults);
    refuse_faults(faults);
    refuse_unnumbered_drivers(link);
    if (link->device->architecture == ARMV4T) {
        refuse_thumb_entries(image, all);
    } else if (with_tables) {
        refuse_compiled_table(map);
    }
}
