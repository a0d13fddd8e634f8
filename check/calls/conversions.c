#include "check/calls/conversions.h"

#include <stdlib.h>

#include "check/code/machine.h"
#include "check/types/value_types.h"

/* A union's word has several types, and there is no cast if the function has one of them. Only the
 * compiler casts a method, to give a destructor to __cxa_atexit, which keeps it to itself. */
static void examine(struct program *program, struct placement placement, disguises *all)
{
    struct signature own, kept;
    if (!placement.function->taken || !signature_of_function(program, placement.function, &own) ||
        is_member_signature(&own)) {
        return;
    }
    types found = {0};
    size_t first = all->count;
    types_of_value(program, placement.slot, &found);
    for (size_t i = 0; i < found.count; i++) {
        if (!signature_of_pointer(found.at[i], &kept)) {
            continue;
        }
        if (match_call(&kept, &own) == MATCH) {
            all->count = first;
            break;
        }
        APPEND(*all, (struct disguise){placement.function, kept});
    }
    free(found.at);
}

static void examine_data(struct program *program, const struct pointer *pointer, disguises *all)
{
    struct function *function = function_pointed_at(program, pointer->value);
    if (function && function->taken && object_around(program, pointer->address)) {
        struct node load = {
            .kind = NODE_LOAD, .reg = NO_REGISTER, .width = 4, .a = constant(pointer->address)};
        examine(program, (struct placement){function, new_value(load)}, all);
    }
}

static void examine_arguments(struct program *program, const struct call *call, disguises *all)
{
    for (uint8_t reg = 0; reg < (uint8_t)ARGUMENT_REGISTERS; reg++) {
        struct value argument = settled(call->arguments[reg]);
        struct function *function =
            argument.node == NODE_LITERAL ? function_pointed_at(program, argument.offset) : NULL;
        if (function) {
            struct node parameter = {.kind = NODE_ENTRY,
                                     .reg = reg,
                                     .at = call->callee->address,
                                     .function = call->callee};
            examine(program, (struct placement){function, new_value(parameter)}, all);
        }
    }
}

disguises find_disguises(struct program *program)
{
    disguises all = {0};
    for (size_t i = 0; i < program->placements.count; i++) {
        examine(program, program->placements.at[i], &all);
    }
    for (size_t i = 0; i < program->pointers.count; i++) {
        examine_data(program, &program->pointers.at[i], &all);
    }
    for (size_t i = 0; i < program->functions.count; i++) {
        const calls *callers = &program->functions.at[i].callers;
        for (size_t k = 0; k < callers->count; k++) {
            if (callers->at[k]->callee) {
                examine_arguments(program, callers->at[k], &all);
            }
        }
    }
    return all;
}
