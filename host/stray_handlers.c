/* Handlers that the program defines and the core would never enter. handler_names.c says which
 * names are handlers'. */
#include <string.h>

#include "host/handler_names.h"
#include "host/inlining.h"
#include "host/link_faults.h"

strings hook_names(void)
{
    strings names = {0};
    EXTEND(names, "SystemInit", "ExitRun0Mode", "keel_before_ram", "keel_on_panic",
           "keel_console_write", "keel_console_read");
    return names;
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

/* To be in the image is not enough, since the function may only share a section with live code. A
 * library is entitled to helpers that only its dropped code calls. */
static bool is_unused(const struct handler_search *search, const char *name)
{
    const struct symbol *linked = image_symbol(search->image, name);
    bool is_helper =
        inputs_find(search->inputs, name, "Uw") && !contains(search->vector_names, name);
    return !is_helper &&
           !(linked && (search->is_used(search->context, linked) ||
                        is_referred_to(search->image, linked->value))) &&
           !image_has_copy_of(search->image, name);
}

static struct link_fault mangled(const char *name, const struct input_symbol *symbol)
{
    return (struct link_fault){
        "stray-handler", name,
        text("%s in %s is a C++ function, which keel would never call", name, input_place(symbol)),
        "declare it extern \"C\"", false};
}

static struct link_fault unknown_name(const struct handler_search *search, const char *name,
                                      const struct input_symbol *symbol)
{
    const char *target = search->target, *place = input_place(symbol);
    struct link_fault fault = {
        "stray-handler", name, text("%s in %s is in no vector", name, place),
        "give it the name that the vector table uses, or put it in the table", false};
    if (target && contains(search->vector_names, name)) {
        fault.remedy = "keep one handler for each interrupt, which may have several names";
    } else if (target) {
        fault.message = text("%s of %s", fault.message, target);
        fault.remedy =
            text("`keel-config %s --script` lists the names, and --cmsis-header=FILE adds "
                 "the vendor's. If it is no handler, make it static or link with -u %s",
                 target, symbol->name);
    }
    return fault;
}

static void check_name(const struct handler_search *search, const struct input_symbol *symbol,
                       link_faults *found)
{
    const char *name = inputs_plain_name(symbol->name), *stem = handler_stem(name);
    bool is_known = stem && contains(search->vector_names, name);
    if (!stem || (is_known && (name != symbol->name || contains(search->excused, name)))) {
        return;
    }
    const char *meant = is_known ? NULL : handler_meant(search->vector_names, stem);
    bool is_certain = is_known || (search->is_arm7 && strcmp(stem, "SysTick") == 0);
    bool is_suspect = meant ? !inputs_find(search->inputs, meant, "T")
                            : is_certain || looks_like_vendor_handler(name, stem);
    if (!is_suspect || !is_unused(search, symbol->name)) {
        return;
    }
    struct link_fault fault = unknown_name(search, name, symbol);
    /* libopencm3 does not always number a peripheral as its vendor does. */
    if (meant && (may_be_helper(name) || !ends_with(meant, "_isr"))) {
        fault.message = text("%s in %s is in no vector", name, input_place(symbol));
        fault.remedy = text("the handler's name is %s", meant);
    }
    /* Unless the part's vendor names handlers like TC0_Handler, it may be the program's helper. */
    fault.is_doubtful = !meant && !is_certain && !strstr(name, "IRQ") &&
                        !(search->handler_suffix && ends_with(name, search->handler_suffix));
    /* Without debug information, a helper that the handler has inlined looks unused. */
    if (is_known && may_be_helper(name)) {
        fault.is_doubtful =
            inputs_find(search->inputs, handler_meant(search->vector_names, stem), "T") != NULL;
    }
    APPEND(*found, fault);
}

/* Only a table gives TI's and Harmony's names a meaning. Their libraries hold spare handlers. */
static void check_tabled(const struct handler_search *search, const struct input_symbol *symbol,
                         link_faults *found)
{
    const char *name = inputs_plain_name(symbol->name);
    if (search->target && !symbol->member && is_tabled_handler(name) &&
        is_unused(search, symbol->name)) {
        struct link_fault fault = unknown_name(search, name, symbol);
        fault.is_doubtful = true;
        APPEND(*found, fault);
    }
}

/* Its name looks the same as a class's member, which the real handler may call. */
static void check_namespaced(const struct handler_search *search, const struct input_symbol *symbol,
                             link_faults *found)
{
    for (size_t i = 0; i < search->vector_names.count; i++) {
        const char *name = search->vector_names.at[i];
        if (strstr(symbol->name, name) &&
            ends_with(symbol->name, text("%zu%sEv", strlen(name), name)) &&
            !inputs_find(search->inputs, name, "T") && is_unused(search, symbol->name)) {
            APPEND(*found, mangled(name, symbol));
        }
    }
}

static void check_unmangled(const struct handler_search *search, strings names, link_faults *found)
{
    const input_symbols inputs = search->inputs;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.at[i];
        const struct input_symbol *symbol =
            inputs_find_prefix(inputs, text("_Z%zu%s", strlen(name), name), "TW");
        if (symbol && !inputs_find(inputs, name, "T") &&
            (!may_be_helper(name) || is_unused(search, symbol->name))) {
            APPEND(*found, mangled(name, symbol));
        }
    }
}

/* Other runtimes call these by name. */
static void check_foreign(const struct handler_search *search, strings names, const char *remedy,
                          link_faults *found)
{
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.at[i];
        const struct input_symbol *symbol = inputs_find(search->inputs, name, "T");
        if (symbol && !symbol->member && is_unused(search, name)) {
            APPEND(*found,
                   (struct link_fault){"stray-handler", name,
                                       text("keel never calls %s in %s", name, input_place(symbol)),
                                       remedy, true});
        }
    }
}

static void check_console(const struct handler_search *search, link_faults *found)
{
    strings adopted = {0}, foreign = {0};
    EXTEND(adopted, "keel_console_write", "_write", "__io_putchar", "fputc", "putchar");
    EXTEND(foreign, "_write_r", "__sys_write", "_putchar");
    for (size_t i = 0; i < adopted.count; i++) {
        if (inputs_find(search->inputs, adopted.at[i], "TW")) {
            return;
        }
    }
    check_foreign(search, foreign, "for a console, define keel_console_write or _write", found);
    for (size_t i = 1; i < adopted.count; i++) {
        const char *name = adopted.at[i];
        const struct input_symbol *symbol =
            inputs_find_prefix(search->inputs, text("_Z%zu%s", strlen(name), name), "T");
        if (symbol && is_unused(search, symbol->name)) {
            APPEND(*found, mangled(name, symbol));
            found->at[found->count - 1].is_doubtful = true;
        }
    }
}

void find_stray_handlers(const struct handler_search *search, link_faults *found)
{
    check_unmangled(search, search->vector_names, found);
    if (search->target) {
        strings early = {0};
        EXTEND(early, "reset_handler", "hardware_init_hook", "software_init_hook", "__early_init",
               "__initialize_hardware_early", "__low_level_init", "startup_early_hook");
        check_unmangled(search, hook_names(), found);
        check_foreign(search, early, "call it from keel_before_ram or SystemInit", found);
        check_console(search, found);
    }
    for (size_t i = 0; i < search->inputs.count; i++) {
        const struct input_symbol *symbol = &search->inputs.at[i];
        if (symbol->kind == 'T' && inputs_find(search->inputs, symbol->name, "T") == symbol) {
            (starts_with(symbol->name, "_ZN") ? check_namespaced : check_name)(search, symbol,
                                                                               found);
            check_tabled(search, symbol, found);
        }
    }
}
