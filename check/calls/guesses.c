#include "check/calls/guesses.h"

#include <stdlib.h>

static void reach(struct function *caller, uint32_t mark, functions *pending)
{
    if (caller->mark != mark) {
        caller->mark = mark;
        APPEND(*pending, caller);
    }
}

static void mark_callers(struct function *choice, uint32_t mark)
{
    functions pending = {0};
    APPEND(pending, choice);
    while (pending.count) {
        const struct function *function = pending.at[--pending.count];
        for (size_t i = 0; i < function->callers.count; i++) {
            reach(function->callers.at[i]->caller, mark, &pending);
        }
        for (size_t i = 0; i < function->reached_from.count; i++) {
            reach(function->reached_from.at[i], mark, &pending);
        }
    }
    free(pending.at);
}

static void admit_unless_above(struct function *choice, functions guesses, uint32_t mark)
{
    for (size_t i = 0; i < guesses.count; i++) {
        if (guesses.at[i]->mark != mark) {
            link_call(choice, guesses.at[i]);
        }
    }
}

void admit_casts(const struct program *program, typed_choices choices)
{
    /* A near function that nothing else calls is no guess: this must be the way to it. */
    for (size_t i = 0; i < choices.count; i++) {
        for (size_t k = 0; k < choices.at[i].near.count; k++) {
            if (!choices.at[i].near_is_loose && !choices.at[i].near.at[k]->has_indirect_caller) {
                link_call(choices.at[i].choice, choices.at[i].near.at[k]);
                choices.at[i].near.at[k]->mark = UINT32_MAX;
            }
        }
    }
    functions strays = {0};
    for (size_t i = 0; i < program->functions.count; i++) {
        struct function *function = &program->functions.at[i];
        if (function->taken && !function->has_indirect_caller && !function->entered &&
            !function->mark) {
            APPEND(strays, function);
        }
    }
    for (uint32_t i = 0; i < choices.count; i++) {
        if (strays.count || choices.at[i].near.count) {
            mark_callers(choices.at[i].choice, i + 1);
            admit_unless_above(choices.at[i].choice, choices.at[i].near, i + 1);
            admit_unless_above(choices.at[i].choice, strays, i + 1);
        }
    }
    free(strays.at);
}
