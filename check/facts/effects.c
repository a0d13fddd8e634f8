/* Gives effect to the facts about functions. */
#include <stdlib.h>
#include <string.h>

#include "check/calls/flow.h"
#include "check/facts/facts.h"
#include "check/image/names.h"
#include "check/recursion/recursion.h"
#include "check/types/debug.h"

/* A fact that is ignored only leaves the bound higher, unless it would have added something. */
static void report_missing(const struct fact *fact, const char *name, bool adds,
                           struct verdict *verdict)
{
    struct finding missing = {
        "unknown-name", text("%s: the image has no %s", fact->place, name),
        "check the spelling; if it is inlined, name its caller or make it noinline"};
    findings *list = adds ? &verdict->findings : &verdict->notes;
    if (fact->place) {
        APPEND(*list, missing);
    }
}

functions subjects_of(const struct program *program, const struct fact *fact,
                      struct verdict *verdict)
{
    functions subjects = functions_named(program, fact->subject);
    if (subjects.count == 0) {
        report_missing(fact, fact->subject, fact->kind == FACT_TASK, verdict);
    }
    return subjects;
}

static void add_pointed_at(const struct program *program, uint32_t address, uint32_t size,
                           functions *targets)
{
    for (size_t i = COUNT_UP_TO(program->pointers, address + size - 1);
         size && i-- > 0 && program->pointers.at[i].address >= address;) {
        struct function *function = function_pointed_at(program, program->pointers.at[i].value);
        if (function) {
            APPEND(*targets, function);
        }
    }
}

static bool add_table(const struct program *program, const char *name, functions *targets)
{
    bool found = false;
    for (size_t i = 0; i < program->objects.count; i++) {
        const struct object *table = &program->objects.at[i];
        if (is_symbol_of(table->symbol, name) || (table->name && strcmp(table->name, name) == 0)) {
            add_pointed_at(program, table->address, table->size, targets);
            found = true;
        }
    }
    return found;
}

/* Like the init array, such a section is a register of functions that nothing else calls. */
static bool add_section(const struct program *program, const char *name, functions *targets)
{
    const struct section *section = image_section(program->image, name);
    size_t first = targets->count;
    if (section) {
        add_pointed_at(program, section->address, section->size, targets);
    }
    for (size_t i = first; i < targets->count; i++) {
        set_apart(targets->at[i]);
    }
    return section != NULL;
}

/* For "NAME(2)", adds whatever is passed to NAME as its second argument. */
static bool add_arguments(struct program *program, const char *word, functions *targets,
                          bool *partial)
{
    const char *open = strrchr(word, '(');
    if (!open || open[1] < '1' || open[1] > '0' + ARGUMENT_REGISTERS ||
        strcmp(open + 2, ")") != 0) {
        return false;
    }
    functions takers = functions_named(program, text("%.*s", (int)(open - word), word));
    for (size_t i = 0; i < takers.count; i++) {
        const struct function *taker = takers.at[i];
        *partial |= taker->taken || taker->is_virtual;
        for (size_t k = 0; k < taker->callers.count; k++) {
            *partial |= functions_by_flow(program, taker->callers.at[k]->arguments[open[1] - '1'],
                                          targets) != EXACT;
        }
    }
    free(takers.at);
    return takers.count > 0;
}

static functions targets_of(struct program *program, const struct fact *fact, bool *partial,
                            struct verdict *verdict)
{
    functions targets = {0};
    for (size_t i = 0; i < fact->rest.count; i++) {
        const char *word = fact->rest.at[i];
        functions named = functions_named(program, word);
        for (size_t k = 0; k < named.count; k++) {
            APPEND(targets, named.at[k]);
        }
        if (!named.count && !add_arguments(program, word, &targets, partial) &&
            !add_table(program, word, &targets) && !add_section(program, word, &targets)) {
            report_missing(fact, word, true, verdict);
        }
        free(named.at);
    }
    for (size_t i = 0; i < targets.count; i++) {
        targets.at[i]->has_indirect_caller = true;
    }
    return targets;
}

static void set_targets(struct function *function, functions targets, bool partial)
{
    struct function_facts *facts = &function->facts;
    facts->targets = facts->targets ? facts->targets : new_choice();
    facts->targets_are_partial |= partial;
    for (size_t i = 0; i < targets.count; i++) {
        link_call(facts->targets, targets.at[i]);
    }
    for (size_t i = 0; i < function->sequels.count; i++) {
        function->sequels.at[i]->facts = *facts;
    }
}

void apply_target_facts(struct program *program, facts all, struct verdict *verdict)
{
    for (const struct fact *fact = all.at; fact != all.at + all.count; fact++) {
        if (fact->kind != FACT_CALLS) {
            continue;
        }
        bool partial = false;
        functions subjects = subjects_of(program, fact, verdict);
        functions targets = targets_of(program, fact, &partial, verdict);
        for (size_t i = 0; i < subjects.count; i++) {
            set_targets(subjects.at[i], targets, partial);
        }
        free(subjects.at);
        free(targets.at);
    }
}

static void send_to_gate(const struct function *callee, functions callers, struct function *gate)
{
    for (size_t i = 0; i < callee->callers.count; i++) {
        if (has_function(callers, callee->callers.at[i]->caller)) {
            callee->callers.at[i]->callee = gate;
        }
    }
}

/* The calls from those callers go through a gate of their own, which takes the limit. */
static void limit_from(const struct program *program, struct function *function,
                       const struct fact *fact)
{
    functions callers = functions_named(program, fact->rest.at[0]);
    struct function *gate = new_gate(fact->number);
    link_call(gate, function);
    send_to_gate(function, callers, gate);
    for (size_t i = 0; i < function->callers.count; i++) {
        if (is_veneer(function->callers.at[i]->caller)) {
            send_to_gate(function->callers.at[i]->caller, callers, gate);
        }
    }
    free(callers.at);
}

static void replace_analysis(struct function *function, uint32_t bytes)
{
    function->frame = bytes;
    function->calls.count = function->sequels.count = 0;
    memset(function->obstacles, 0, sizeof function->obstacles);
}

static void apply(struct program *program, struct function *function, const struct fact *fact,
                  const struct fact *modules)
{
    switch (fact->kind) {
    case FACT_PRIORITY:
        APPEND(function->facts.priorities, fact->number);
        break;
    case FACT_RECURSION:
        if (fact->rest.count) {
            limit_from(program, function, fact);
        } else {
            function->facts.recursion = fact->number;
        }
        break;
    case FACT_ALLOCA:
        function->obstacles[OBSTACLE_ALLOCA].present = false;
        grow_frame(function, (fact->number + 7) & ~7U);
        break;
    case FACT_USES:
        replace_analysis(function, fact->number);
        break;
    case FACT_MODULE:
        replace_analysis(function, fact->number + (modules ? modules->number : 0));
        function->facts.enters_module = !modules;
        break;
    default:
        function->facts.reports_failure = true;
        function->facts.leaves_task =
            is_keels_code(program, function->address) && !is_compiled(program, function);
        for (size_t i = 0; i < function->sequels.count; i++) {
            function->sequels.at[i]->facts.reports_failure = true;
        }
    }
}

void apply_depth_facts(struct program *program, facts all, struct verdict *verdict)
{
    const struct fact *modules = facts_find(all, FACT_USES, "modules");
    for (const struct fact *fact = all.at; fact != all.at + all.count; fact++) {
        if (fact->kind == FACT_CALLS || fact->kind == FACT_TASK || fact->kind == FACT_STACK ||
            fact->kind == FACT_ALLOW || fact->kind == FACT_NESTING || fact->kind == FACT_RESERVE ||
            fact == modules) {
            continue;
        }
        functions subjects = subjects_of(program, fact, verdict);
        for (size_t i = 0; i < subjects.count; i++) {
            apply(program, subjects.at[i], fact, modules);
        }
        free(subjects.at);
    }
    limit_library_recursion(program);
    if (!facts_find(all, FACT_NESTING, "std::shared_ptr")) {
        limit_shared_ownership(program);
    }
    for (const struct fact *fact = all.at; fact != all.at + all.count; fact++) {
        if (fact->kind == FACT_NESTING && fact == facts_find(all, FACT_NESTING, fact->subject) &&
            strcmp(fact->subject, "interrupts") != 0 &&
            !limit_nesting(program, fact->subject, fact->number)) {
            report_missing(fact, fact->subject, false, verdict);
        }
    }
}
