/* Puts into words why a stack has no bound, and what would give it one. */
#include "check/stacks/stacks.h"
#include "check/types/debug.h"

static const char *place_of(struct program *program, const struct function *function, uint32_t at)
{
    const char *source = source_place(program, at);
    return text("%s%s", function->name, *source ? source : text(" at 0x%x", at));
}

static struct finding describe(struct program *program, const struct function *function,
                               enum obstacle obstacle)
{
    const char *place = place_of(program, function, function->obstacles[obstacle].at);
    const char *name = fact_name(function);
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
    const char *limit =
        text("state the most activations at once with the fact 'recursion %s DEPTH'",
             fact_name(backwards.at[0]->caller));
    if (!indirect) {
        return (struct finding){"recursion", text("recursion: %s%s", way, name),
                                text("make it a loop, or %s", limit)};
    }
    return (struct finding){
        "recursion",
        text("possible recursion, through the indirect call in %s%s: %s%s",
             place_of(program, indirect->caller, indirect->at),
             indirect->guessed ? ", whose type is not known" : "", way, name),
        text("%sname the call's real targets with the fact 'calls %s TARGET...', or %s",
             is_compiled(program, indirect->caller) ? "" : "compile with -g, or ",
             fact_name(indirect->caller), limit)};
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
                text("the indirect call in %s %s", place_of(program, call->caller, call->at), what),
                text("if it leads elsewhere, state all that %s needs with the fact 'uses %s BYTES'",
                     call->caller->name, fact_name(call->caller))});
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
