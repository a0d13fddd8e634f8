#include "check/calls/sources.h"

#include <stdlib.h>

static void add_each(values *pending, const values *each, uint32_t offset)
{
    for (size_t i = 0; i < each->count; i++) {
        APPEND(*pending, plus(each->at[i], offset));
    }
}

/* Returns whether `value` is a source itself. */
static bool step_back(struct value value, bool through_arithmetic, values *pending)
{
    const struct node *node = node_of(value);
    if (node->kind == NODE_MERGE) {
        add_each(pending, &node->choices, value.offset);
    } else if (node->kind == NODE_RESULT && !node->call->indirect && node->call->callee) {
        add_each(pending, &node->call->callee->results, value.offset);
    } else if (node->kind == NODE_ENTRY && node->reg < ARGUMENT_REGISTERS) {
        for (size_t i = 0; i < node->function->callers.count; i++) {
            APPEND(*pending,
                   plus(node->function->callers.at[i]->arguments[node->reg], value.offset));
        }
        return has_unknown_callers(node->function);
    } else if (node->kind == NODE_RELOAD || node->kind == NODE_SUM) {
        APPEND(*pending, plus(node->a, value.offset));
    } else if (node->kind == NODE_COMPUTED && through_arithmetic) {
        APPEND(*pending, node->a);
        APPEND(*pending, node->b);
    } else {
        return node->kind == NODE_LOAD || node->kind == NODE_FRAME;
    }
    return false;
}

void find_sources(struct value value, bool through_arithmetic, values *found)
{
    /* One base may lead to several members. A loop or a recursion would lead to no end of them. */
    enum { MOST_RETURNS = 32 };
    uint32_t visit = new_visit(), returns = 0;
    values pending = {0};
    APPEND(pending, value);
    while (pending.count) {
        value = pending.at[--pending.count];
        struct node *node = node_of(value);
        bool is_new =
            !is_constant(value) &&
            (node->visit != visit || (node->visit_offset != value.offset &&
                                      node->kind != NODE_MERGE && returns++ < MOST_RETURNS));
        node->visit = visit;
        node->visit_offset = value.offset;
        if (is_constant(value) || (is_new && step_back(value, through_arithmetic, &pending))) {
            APPEND(*found, value);
        }
    }
    free(pending.at);
}

struct function *function_of(const struct program *program, struct value source)
{
    struct function *function =
        is_constant(source) ? function_pointed_at(program, source.offset) : NULL;
    return function && (function->taken || function->is_task) ? function : NULL;
}
