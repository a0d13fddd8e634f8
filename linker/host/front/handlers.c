/* Makes sure that every handler that the program defines is the one in its vector. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/capture.h"
#include "host/handler_names.h"
#include "host/inlining.h"
#include "linker/host/front/link.h"
#include "linker/host/script/vectors.h"

/* Functions that keel finds by name alone, as it does handlers. */
static const char *const hooks[] = {"SystemInit", "keel_on_panic", "keel_console_write",
                                    "keel_console_read"};

static _Noreturn void die_mangled(const char *name, const struct input_symbol *symbol)
{
    die("%s in %s is a C++ function, which keel would never call: declare it extern \"C\"", name,
        input_place(symbol));
}

static void refuse_mangled(const struct link *link, const char *name)
{
    const char *prefix = text("_Z%zu%s", strlen(name), name);
    const struct input_symbol *mangled = inputs_find_prefix(link->symbols, prefix, "TW");
    if (mangled && !inputs_find(link->symbols, name, "T")) {
        die_mangled(name, mangled);
    }
}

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
        text("%s/ar", link->command->tools), "p", "--", symbol->file, symbol->member, NULL};
    return capture((strings){argv, COUNT(argv) - 1});
}

/* ld stops searching at a weak definition, and would never open the member with the strong one. */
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
    if (!weak || !strong || contains(*places, input_place(strong))) {
        return;
    }
    /* ar prints the first member of that name, which need not be the one meant. */
    struct captured member = member_holding(link, strong);
    const char *path = scratch_file(text("%zu-%s", extracted->count, basename(strong->member)),
                                    member.out, member.out_size);
    const char *files[] = {path};
    input_symbols held = inputs_read(text("%s/nm", link->command->tools), link->command->plugin,
                                     (strings){files, 1});
    if (!inputs_find(held, name, "T")) {
        die("the weak %s in %s would beat the one in %s: give that source file a name that no "
            "other in its library has",
            name, input_place(weak), input_place(strong));
    }
    APPEND(*places, input_place(strong));
    APPEND(*extracted, path);
}

static void refuse_rivals(const struct link *link, strings names)
{
    const struct input_symbol *first = NULL;
    for (size_t i = 0; i < names.count; i++) {
        const struct input_symbol *symbol = inputs_find(link->symbols, names.at[i], "T");
        if (symbol && first) {
            die("%s in %s and %s in %s are handlers for the same interrupt: keep one", first->name,
                input_place(first), symbol->name, input_place(symbol));
        }
        /* The vector takes the last of its names that anything defines. */
        const struct input_symbol *weak = inputs_find(link->symbols, names.at[i], "W");
        if (weak && first) {
            die("the weak %s in %s would beat %s in %s: rename that one to %s", weak->name,
                input_place(weak), first->name, input_place(first), weak->name);
        }
        first = symbol ? symbol : first;
    }
}

strings handlers_prepare(const struct link *link)
{
    strings names = {0}, places = {0}, extracted = {0};
    for (size_t i = 0; i < COUNT(hooks); i++) {
        APPEND(names, hooks[i]);
    }
    vectors all = vectors_of(link->device);
    for (size_t i = 0; i < all.count; i++) {
        if (!link->options->no_startup) {
            refuse_rivals(link, all.at[i].names);
        }
        extend(&names, all.at[i].names);
    }
    for (size_t i = 0; i < names.count; i++) {
        refuse_mangled(link, names.at[i]);
        prefer_strong(link, names.at[i], &places, &extracted);
    }
    return extracted;
}

static bool is_referred_to(const struct image *image, uint32_t address)
{
    const struct section *table = image_section(image, ".isr_vector");
    for (uint32_t at = 0; table && table->bytes && at + sizeof address <= table->size;
         at += sizeof address) {
        if (memcmp(table->bytes + at, &address, sizeof address) == 0) {
            return true;
        }
    }
    relocations all = image_relocations(image);
    for (size_t i = 0; i < all.count; i++) {
        if (all.at[i].target == address) {
            return true;
        }
    }
    return false;
}

/* By -u, --defsym or the user's own script, none of which leaves a relocation. */
static bool is_asked_for(const struct link *link, const char *name)
{
    for (size_t i = 0; i < link->command->all.count; i++) {
        if (ends_with(link->command->all.at[i], name)) {
            return true;
        }
    }
    return link->options->script && strstr(read_file(link->options->script, NULL), name);
}

/* To be in the image is not enough: the function may only share a section with live code. */
static bool is_unused(const struct link *link, const struct image *image, const char *name)
{
    const struct symbol *linked = image_symbol(image, name);
    return !inputs_find(link->symbols, name, "Uw") &&
           !(linked && (is_asked_for(link, name) || is_referred_to(image, linked->value))) &&
           !image_has_copy_of(image, name);
}

static void refuse_stray(const struct link *link, const struct image *image, strings known,
                         const struct input_symbol *symbol)
{
    const char *name = inputs_plain_name(symbol->name), *stem = handler_stem(name);
    if (!stem || contains(known, name)) {
        return;
    }
    const char *meant = handler_meant(known, stem), *device = link->device->name;
    bool core_name = link->device->architecture == ARMV4T && strcmp(stem, "SysTick") == 0;
    bool suspect = meant ? !inputs_find(link->symbols, meant, "T")
                         : core_name || looks_like_vendor_handler(name, stem);
    if (!suspect || !is_unused(link, image, symbol->name)) {
        return;
    }
    if (meant) {
        die("%s in %s is in no vector: the handler's name is %s", name, input_place(symbol), meant);
    }
    const char *complaint =
        text("%s in %s is in no vector of %s. `keel-config %s --script` lists the names, and "
             "--cmsis-header=FILE adds the vendor's. If it is no handler, make it static or link "
             "with -u %s",
             name, input_place(symbol), device, device, symbol->name);
    /* Unless the part's vendor names handlers like TC0_Handler, it may be the program's helper. */
    if (core_name || strstr(name, "IRQ") || ends_with(name, link->device->handler_suffix)) {
        die("%s", complaint);
    }
    fprintf(stderr, "keel: warning: %s\n", complaint);
}

/* Its name looks the same as a class's member, which the real handler may call. */
static void refuse_namespaced(const struct link *link, const struct image *image, strings known,
                              const struct input_symbol *symbol)
{
    for (size_t i = 0; i < known.count; i++) {
        const char *name = known.at[i];
        if (strstr(symbol->name, name) &&
            ends_with(symbol->name, text("%zu%sEv", strlen(name), name)) &&
            !inputs_find(link->symbols, name, "T") && is_unused(link, image, symbol->name)) {
            die_mangled(name, symbol);
        }
    }
}

void handlers_check(const struct link *link, const struct image *image)
{
    vectors all = vectors_of(link->device);
    strings known = {0};
    for (size_t i = 0; i < all.count; i++) {
        extend(&known, all.at[i].names);
    }
    for (size_t i = 0; i < link->symbols.count; i++) {
        const struct input_symbol *symbol = &link->symbols.at[i];
        if (symbol->kind == 'T' && starts_with(symbol->name, "_ZN")) {
            refuse_namespaced(link, image, known, symbol);
        } else if (symbol->kind == 'T') {
            refuse_stray(link, image, known, symbol);
        }
    }
    /* An ARM7 vector loads pc without changing state. */
    for (size_t i = 0; link->device->architecture == ARMV4T && i < all.count; i++) {
        const struct symbol *entry = image_symbol(image, all.at[i].names.at[0]);
        if (all.at[i].slot >= 0 && entry && (entry->value & 1)) {
            die("%s is Thumb code, but the core enters it in ARM state: build it with -marm",
                entry->name);
        }
    }
}
