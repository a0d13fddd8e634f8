#include "check/calls/target_sets.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "check/calls/conversions.h"
#include "check/calls/guesses.h"
#include "check/calls/vtables.h"

struct shared_choice {
    struct evidence evidence;
    struct function *choice;
};

static void *shared_choices;
static typed_choices typed;

static int by_evidence(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(struct evidence));
}

static int by_address(const void *left, const void *right)
{
    uint32_t a = (*(struct function *const *)left)->address;
    uint32_t b = (*(struct function *const *)right)->address;
    return (a > b) - (a < b);
}

void add_targets(struct function *choice, functions targets)
{
    if (targets.count) {
        qsort(targets.at, targets.count, sizeof(struct function *), by_address);
    }
    for (size_t i = 0; i < targets.count; i++) {
        if (i == 0 || targets.at[i] != targets.at[i - 1]) {
            link_call(choice, targets.at[i]);
            targets.at[i]->has_indirect_caller = true;
        }
    }
    free(targets.at);
}

static void fill_by_slot(struct program *program, struct function *choice,
                         const struct evidence *evidence, Dwarf_Die *class)
{
    functions targets = {0};
    functions_in_slot(program, class, evidence->offset, &targets);
    size_t count = 0;
    for (size_t i = 0; i < targets.count; i++) {
        struct signature signature;
        bool is_thunk = starts_with(targets.at[i]->symbol, "_ZT");
        if (evidence->kind == BY_SLOT || is_thunk ||
            !signature_of_function(program, targets.at[i], &signature) ||
            match_call(&evidence->signature, &signature)) {
            targets.at[count++] = targets.at[i];
        }
    }
    targets.count = count;
    add_targets(choice, targets);
}

/* Any struct whose members lead to a function pointer so gives a type. Since the pointers may also
 * be in plain arrays, every other function is a guess. */
static void fill_by_member(struct program *program, struct function *choice,
                           const struct evidence *way)
{
    dies classes = all_classes(program);
    types firsts = {0}, members = {0};
    for (size_t i = 0; i < classes.count; i++) {
        types_within(program, classes.at[i], (uint32_t)way->first_offset, 0, &firsts);
    }
    for (size_t i = 0; i < firsts.count; i++) {
        Dwarf_Die pointee;
        if (!firsts.at[i].is_vptr && type_of(&firsts.at[i].die, &pointee)) {
            types_within(program, pointee, (uint32_t)way->offset, 0, &members);
        }
    }
    for (size_t i = 0; i < members.count; i++) {
        struct evidence evidence = {.kind = BY_TYPE};
        struct function *alike = signature_of_pointer(members.at[i], &evidence.signature)
                                     ? choice_for(program, evidence, NULL)
                                     : NULL;
        if (alike && alike->calls.count && !has_function(alike->reached_from, choice)) {
            link_call(choice, alike);
        }
    }
    APPEND(typed, (struct typed_choice){.choice = choice});
    free(firsts.at);
    free(members.at);
    free(classes.at);
}

static void fill(struct program *program, struct function *choice, const struct evidence *evidence,
                 Dwarf_Die *class)
{
    switch (evidence->kind) {
    case BY_TYPE:
    case BY_DOUBTED_TYPE:
        add_targets(choice, functions_kept_as(&evidence->signature));
        APPEND(typed, (struct typed_choice){choice, evidence->signature, true,
                                            evidence->kind == BY_DOUBTED_TYPE});
        break;
    case BY_MEMBER:
        fill_by_member(program, choice, evidence);
        break;
    case BY_NOTHING:
        /* This accounts for none of them, so each may still be a stray. */
        for (size_t i = 0; i < program->functions.count; i++) {
            if (may_be_called(&program->functions.at[i])) {
                link_call(choice, &program->functions.at[i]);
            }
        }
        break;
    default:
        fill_by_slot(program, choice, evidence, class);
    }
}

struct function *choice_for(struct program *program, struct evidence evidence, Dwarf_Die *class)
{
    evidence.class = class ? class_identity(program, class) : 0;
    struct shared_choice **known = tfind(&evidence, &shared_choices, by_evidence);
    if (known) {
        return (*known)->choice;
    }
    struct shared_choice *shared = allocate(1, sizeof *shared);
    *shared = (struct shared_choice){evidence, new_choice()};
    if (!tsearch(shared, &shared_choices, by_evidence)) {
        die("out of memory");
    }
    fill(program, shared->choice, &evidence, class);
    return shared->choice;
}

void finish_choices(struct program *program)
{
    add_guesses(program, typed);
}
