#include "check/calls/guesses.h"

#include <stdlib.h>

#include "check/calls/conversions.h"
#include "check/image/names.h"

struct candidate {
    struct function *function;
    struct signature signature;
    bool is_lost;
    bool is_stray; /* its address is taken, and yet no call accounts for it */
};
typedef LIST(struct candidate) candidates;

/* Nothing casts the library's own functions. One with no known type is in every choice already. */
static candidates find_candidates(struct program *program)
{
    candidates all = {0};
    functions lost = lost_functions();
    for (size_t i = 0; i < program->functions.count; i++) {
        struct candidate one = {.function = &program->functions.at[i]};
        if (one.function->taken && !is_standard_library(one.function)) {
            signature_of_function(program, one.function, &one.signature);
            one.is_lost = has_function(lost, one.function);
            one.is_stray = !one.function->has_indirect_caller && !one.function->entered;
            APPEND(all, one);
        }
    }
    free(lost.at);
    return all;
}

static bool is_plausible(const struct typed_choice *call, const struct candidate *candidate,
                         bool takes_unknown)
{
    if (!call->is_typed || candidate->is_stray ||
        match_call(&call->signature, &candidate->signature)) {
        return true;
    }
    return (candidate->is_lost || takes_unknown) &&
           could_be_cast(&call->signature, &candidate->signature);
}

static void add_guesses_to(const struct typed_choice *call, candidates all)
{
    bool takes_unknown =
        call->is_doubted || (call->is_typed && takes_unknown_values(&call->signature));
    struct function *gate = NULL;
    uint32_t above = 0;
    for (size_t i = 0; i < all.count; i++) {
        struct function *function = all.at[i].function;
        if (!is_plausible(call, &all.at[i], takes_unknown) ||
            has_function(function->reached_from, call->choice)) {
            continue;
        }
        /* This must be the way to a function that differs by a void pointer and has no other. */
        bool is_certain = call->is_typed && all.at[i].is_stray &&
                          match_call(&call->signature, &all.at[i].signature);
        above = above ? above : mark_callers(call->choice);
        if (is_certain || function->mark != above) {
            link_call(call->choice, function);
            continue;
        }
        if (!gate) {
            gate = new_gate(1);
            gate->is_guess = true;
            link_call(call->choice, gate);
        }
        link_call(gate, function);
    }
}

void add_guesses(struct program *program, typed_choices choices)
{
    candidates all = choices.count ? find_candidates(program) : (candidates){0};
    for (size_t i = 0; i < choices.count; i++) {
        if (!choices.at[i].is_typed || !is_library_signature(&choices.at[i].signature)) {
            add_guesses_to(&choices.at[i], all);
        }
    }
    free(all.at);
}
