/* Puts into words why a stack has no bound, and what would give it one. */
#include <stdlib.h>

#include "check/image/names.h"
#include "check/recursion/recursion.h"
#include "check/stacks/stacks.h"
#include "check/types/debug.h"

static struct finding describe(struct program *program, const struct function *function,
                               enum obstacle obstacle)
{
    const char *place = code_place(program, function->obstacles[obstacle].at);
    const char *name = function->plain_name;
    const char *vouch =
        text("state all that it and its callees need with the fact 'uses %s BYTES'", name);
    switch (obstacle) {
    case OBSTACLE_ALLOCA:
        return (struct finding){
            "alloca",
            text("%s takes a variable amount of stack, for alloca or a variable-length array",
                 place),
            text("use a fixed size, or state the most it takes with the fact 'alloca %s BYTES'",
                 name)};
    case OBSTACLE_TARGET:
        return (struct finding){
            "unknown-target",
            text("%s calls or jumps to code that cannot be found in the image", place),
            text("name the targets with the fact 'calls %s TARGET...', or %s", name, vouch)};
    case OBSTACLE_UNDECODED:
        return (struct finding){"unknown-instruction",
                                text("%s has an instruction that cannot be decoded", place), vouch};
    case OBSTACLE_UNBALANCED:
        return (struct finding){"unbalanced",
                                text("%s may return without popping all that it has pushed", place),
                                vouch};
    default:
        return (struct finding){
            "stack-switch", text("%s goes on with another stack, of which nothing is known", place),
            vouch};
    }
}

/* The last on the way round that the program, and not the library, has written. */
static const struct function *best_named(calls backwards)
{
    const struct function *best = NULL;
    for (size_t i = 0; i < backwards.count; i++) {
        const struct function *caller = backwards.at[i]->caller;
        if (caller->kind != FUNCTION_CHOICE &&
            (!best || (is_standard_library(best) && !is_standard_library(caller)))) {
            best = caller;
        }
    }
    return best;
}

static const char *cycle_remedy(struct program *program, calls backwards,
                                const struct call *indirect)
{
    const char *class = nesting_class(backwards);
    const char *limit =
        class ? text("state the most objects that can be nested with the fact 'nesting %s DEPTH'",
                     class)
              : text("state the most activations at once with the fact 'recursion %s DEPTH'",
                     best_named(backwards)->plain_name);
    if (!indirect) {
        return class ? limit : text("make it a loop, or %s", limit);
    }
    const char *debug = is_compiled(program, indirect->caller) ? "" : "compile with -g, or ";
    return class || is_standard_library(indirect->caller)
               ? text("%s%s", debug, limit)
               : text("%sname the call's real targets with the fact 'calls %s TARGET...', or %s",
                      debug, indirect->caller->plain_name, limit);
}

static struct finding describe_cycle(struct program *program, calls backwards)
{
    const char *way = "", *name = NULL;
    const struct call *indirect = NULL;
    for (size_t i = backwards.count; i-- > 0;) {
        const struct call *call = backwards.at[i];
        if (call->caller->kind != FUNCTION_CHOICE) {
            way = text("%s%s %s ", way, call->caller->name, call->indirect ? "~>" : "->");
            name = name ? name : call->caller->name;
            indirect = call->indirect && !(indirect && indirect->guessed) ? call : indirect;
        }
    }
    const char *kind = indirect ? text("possible recursion, through the indirect call in %s%s",
                                       code_place(program, indirect->at),
                                       indirect->guessed ? ", whose type is not known" : "")
                                : "recursion";
    return (struct finding){"recursion", text("%s: %s%s", kind, way, name),
                            cycle_remedy(program, backwards, indirect)};
}

static void note_guesses(const struct graph *graph, struct verdict *verdict)
{
    functions noted = {0};
    for (size_t i = 0; i < graph->reached.count; i++) {
        const struct function *gate = graph->reached.at[i];
        for (size_t k = 0; gate->is_guess && k < gate->calls.count; k++) {
            add_function_once(&noted, gate->calls.at[k]->callee);
        }
    }
    if (noted.count) {
        const char *others = noted.count > 1 ? text(" and %zu more", noted.count - 1) : "";
        APPEND(verdict->notes,
               (struct finding){
                   "assumed-target",
                   text("a cast that the image does not show could make %s%s recursive, "
                        "and one such turn is counted",
                        noted.at[0]->plain_name, others),
                   "if a function is called through another type than its own, name it in "
                   "a 'calls' fact for its caller"});
    }
    free(noted.at);
}

static void note_modules(const struct graph *graph, struct verdict *verdict)
{
    for (size_t i = 0; i < graph->reached.count; i++) {
        if (graph->reached.at[i]->facts.enters_module) {
            APPEND(verdict->notes,
                   (struct finding){"module",
                                    "the bounds stop where a module is entered, since its code is "
                                    "loaded at run time",
                                    "state the most that a module needs, with the services that it "
                                    "calls, by the fact 'uses modules BYTES'"});
            return;
        }
    }
}

static bool has_no_target(const struct call *call)
{
    for (size_t i = 0; i < call->callee->calls.count; i++) {
        const struct function *option = call->callee->calls.at[i]->callee;
        if (option->kind != FUNCTION_CHOICE || option->calls.count) {
            return false;
        }
    }
    /* If there are no options at all, data flow has shown the pointer to be null. */
    return call->callee->calls.count > 0 && !call->caller->facts.targets;
}

static void note_assumption(struct program *program, const struct call *call,
                            struct verdict *verdict)
{
    const char *what = call->guessed
                           ? "has no known type, and is taken to reach only functions of this image"
                       : has_no_target(call)
                           ? "fits no function whose address is taken, and is taken never to happen"
                           : NULL;
    if (what && !call->caller->obstacles[OBSTACLE_TARGET].present) {
        APPEND(
            verdict->notes,
            (struct finding){
                "assumed-target",
                text("the indirect call in %s %s", code_place(program, call->at), what),
                text("if it leads elsewhere, state all that %s needs with the fact 'uses %s BYTES'",
                     call->caller->name, call->caller->plain_name)});
    }
}

static void note_assumptions(struct program *program, const struct graph *graph,
                             struct verdict *verdict)
{
    for (size_t i = 0; i < graph->reached.count; i++) {
        const calls *made = &graph->reached.at[i]->calls;
        for (size_t k = 0, before = verdict->notes.count;
             k < made->count && verdict->notes.count == before; k++) {
            if (made->at[k]->indirect) {
                note_assumption(program, made->at[k], verdict);
            }
        }
    }
}

void report_obstacles(struct program *program, const struct graph *graph, struct verdict *verdict)
{
    note_assumptions(program, graph, verdict);
    note_guesses(graph, verdict);
    note_modules(graph, verdict);
    for (size_t i = 0; i < graph->cycles.count; i++) {
        APPEND(verdict->findings, describe_cycle(program, graph->cycles.at[i]));
    }
    for (size_t i = 0; i < graph->reached.count; i++) {
        const struct function *function = graph->reached.at[i];
        for (enum obstacle obstacle = 0; obstacle < OBSTACLES; obstacle++) {
            if (function->obstacles[obstacle].present) {
                APPEND(verdict->findings, describe(program, function, obstacle));
            }
        }
    }
}
