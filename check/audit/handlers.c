/* Handlers that the core would not enter, or that would hide a fault. */
#include <stdlib.h>
#include <string.h>

#include "check/audit/audit.h"
#include "check/types/debug.h"
#include "host/decoder/code.h"
#include "host/handler_names.h"

static strings words_of(const char *list)
{
    strings words = {0};
    for (char *rest = text("%s", list), *word; (word = strsep(&rest, " "));) {
        APPEND(words, word);
    }
    return words;
}

/* Without keel's list, the names are the core's and those of whatever is in the table. */
static strings vector_names(const struct program *program)
{
    const char *fact = image_fact(program->image, "handlers");
    strings names = words_of(
        fact ? fact : "NMI_Handler HardFault_Handler SVC_Handler PendSV_Handler SysTick_Handler");
    for (size_t i = 0; !fact && i < program->image->symbols.count; i++) {
        const struct symbol *symbol = &program->image->symbols.at[i];
        const struct function *function = function_at(program, symbol->value);
        if (symbol->type == STT_FUNC && function && function->entered &&
            handler_stem(symbol->name)) {
            add_once(&names, symbol->name);
        }
    }
    return names;
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct input_symbol *)left)->name,
                  ((const struct input_symbol *)right)->name);
}

/* The inputs, and then what the image and its DWARF show of functions in other files. The DWARF
 * also has those that the linker has dropped. */
static input_symbols all_functions(struct audit *audit)
{
    const struct image *image = audit->program->image;
    input_symbols all = {0}, described = described_functions(audit->program);
    for (size_t i = 0; i < image->symbols.count; i++) {
        const struct symbol *symbol = &image->symbols.at[i];
        if (symbol->type == STT_FUNC && symbol->binding == STB_GLOBAL && symbol->size) {
            APPEND(described, (struct input_symbol){symbol->name, image->path, NULL, 'T'});
        }
    }
    for (size_t i = 0; i < audit->inputs.count; i++) {
        APPEND(all, audit->inputs.at[i]);
    }
    for (size_t i = 0; i < described.count; i++) {
        if (!inputs_find(audit->inputs, described.at[i].name, "TW")) {
            APPEND(all, described.at[i]);
        }
    }
    if (all.count) {
        qsort(all.at, all.count, sizeof *all.at, by_name);
    }
    free(described.at);
    return all;
}

/* The front takes a handler that only spins, or a fault's that only returns, out of its vector. */
static bool is_used(const void *context, const struct symbol *symbol)
{
    const struct program *program = context;
    const struct function *function = function_at(program, symbol->value);
    return function &&
           (has_unknown_callers(function) || function->callers.count ||
            only_spins(program->image, symbol->value) ||
            (strstr(symbol->name, "Fault") && only_returns(program->image, symbol->value)));
}

static void check_strays(struct audit *audit, strings names)
{
    const struct program *program = audit->program;
    /* Not every core has these, and a program's own start-up may serve any vector as it likes. */
    strings excused = audit->target && !audit->has_keels_start
                          ? names
                          : words_of("MemManage_Handler BusFault_Handler UsageFault_Handler "
                                     "SecureFault_Handler DebugMon_Handler");
    struct handler_search search = {.image = program->image,
                                    .inputs = all_functions(audit),
                                    .vector_names = names,
                                    .excused = excused,
                                    .target = audit->target,
                                    .is_arm7 = program->vectors.kind == VECTORS_ARM7,
                                    .is_used = is_used,
                                    .context = program};
    link_faults faults = {0};
    find_stray_handlers(&search, &faults);
    report_faults(audit, faults);
}

static void check_unshadowed(struct audit *audit, const char *name)
{
    const struct input_symbol *strong = inputs_find(audit->inputs, name, "T");
    const struct symbol *linked = strong ? image_symbol(audit->program->image, name) : NULL;
    if (linked && linked->binding == STB_WEAK) {
        const struct input_symbol *weak = inputs_find(audit->inputs, name, "W");
        report(audit, name,
               (struct finding){
                   "shadowed-handler",
                   text("a weak %s%s is linked in place of the one in %s", name,
                        weak ? text(" in %s", input_place(weak)) : "", input_place(strong)),
                   "link that member as an object, or put -Wl,--whole-archive before its library"});
    }
}

/* Whether a fault leads to the slot. NMI, SWI and the interrupts may spin on purpose. */
static bool is_fault_vector(const struct program *program, uint32_t slot)
{
    enum { CORTEX_M_FAULTS = 0xf8, ARM7_FAULTS = 0x1a };
    return slot < 8 &&
           ((program->vectors.kind == VECTORS_ARM7 ? ARM7_FAULTS : CORTEX_M_FAULTS) >> slot & 1);
}

/* The name of a weak handler at that address, as a vendor's default is; or NULL. */
static const char *weak_name(const struct image *image, uint32_t address, strings names)
{
    for (size_t i = 0; i < image->symbols.count; i++) {
        const struct symbol *symbol = &image->symbols.at[i];
        if (symbol->value == address && symbol->binding == STB_WEAK &&
            contains(names, symbol->name)) {
            return symbol->name;
        }
    }
    return NULL;
}

/* Such a handler has taken the place of keel's report. */
static void check_spinning(struct audit *audit, strings names)
{
    struct program *program = audit->program;
    functions reported = {0};
    for (uint32_t slot = 1; slot < program->vectors.count; slot++) {
        uint32_t target = vector_target(program, slot);
        const struct instruction *load =
            program->vectors.kind == VECTORS_ARM7 ? instruction_at(program, target) : NULL;
        if (load && is_literal_load(load)) {
            read_memory(program, literal_address(load), 4, &target);
        }
        struct function *handler = function_pointed_at(program, target);
        bool repeats = program->vectors.kind != VECTORS_ARM7 && is_fault_vector(program, slot) &&
                       only_returns(program->image, target);
        if (!handler || has_function(reported, handler) ||
            !(repeats || only_spins(program->image, target)) ||
            is_keels_code(program, handler->address)) {
            continue;
        }
        const char *name = is_fault_vector(program, slot)
                               ? handler->name
                               : weak_name(program->image, target, names);
        if (name) {
            APPEND(reported, handler);
            report(
                audit, name,
                (struct finding){"spinning-handler",
                                 text("%s only %s, so it would hold the machine with no "
                                      "report and with its outputs as they were",
                                      name, repeats ? "returns to the fault" : "spins or sleeps"),
                                 "leave it out of the build, so that keel's takes its place"});
        }
    }
    free(reported.at);
}

void check_handlers(struct audit *audit)
{
    strings names = vector_names(audit->program);
    check_strays(audit, names);
    extend(&names, hook_names());
    for (size_t i = 0; i < names.count; i++) {
        check_unshadowed(audit, names.at[i]);
    }
    if (audit->has_keels_start) {
        check_spinning(audit, names);
    }
}
