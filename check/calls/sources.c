#include "check/calls/sources.h"

#include <stdlib.h>

#include "check/image/names.h"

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
    } else if (node->kind == NODE_SCALED && value.offset) { /* an index, added to a constant */
        APPEND(*pending, constant(value.offset));
    } else {
        return node->kind == NODE_LOAD || node->kind == NODE_FRAME;
    }
    return false;
}

/* Adding the Thumb bit, or taking it away, makes no new address. */
static enum change change_at(struct value value)
{
    enum node_kind kind = node_of(value)->kind;
    return kind == NODE_SUM || (kind == NODE_LOAD && value.offset + 1 > 2) ? SHIFTED
           : kind > NODE_SUM                                               ? SCRAMBLED
                                                                           : UNCHANGED;
}

enum change find_sources(struct value value, bool through_arithmetic, values *found)
{
    /* One base may lead to several members. A loop or a recursion would lead to no end of them. */
    enum { MOST_RETURNS = 32 };
    uint32_t visit = new_visit(), returns = 0;
    values pending = {0};
    enum change change = UNCHANGED;
    APPEND(pending, value);
    while (pending.count) {
        value = pending.at[--pending.count];
        struct node *node = node_of(value);
        bool is_new =
            !is_constant(value) &&
            (node->visit != visit || (node->visit_offset != value.offset &&
                                      node->kind != NODE_MERGE && returns++ < MOST_RETURNS));
        change = change_at(value) > change ? change_at(value) : change;
        node->visit = visit;
        node->visit_offset = value.offset;
        if (is_constant(value) || (is_new && step_back(value, through_arithmetic, &pending))) {
            APPEND(*found, value);
        }
    }
    free(pending.at);
    return change;
}

calls calls_that_copy(const struct program *program)
{
    static const char *const names[] = {"memcpy", "memmove"};
    calls all = {0};
    for (size_t name = 0; name < COUNT(names); name++) {
        functions copiers = functions_named(program, names[name]);
        for (size_t i = 0; i < copiers.count; i++) {
            for (size_t k = 0; k < copiers.at[i]->callers.count; k++) {
                APPEND(all, copiers.at[i]->callers.at[k]);
            }
        }
        free(copiers.at);
    }
    return all;
}

struct function *function_of(const struct program *program, struct value source)
{
    struct function *function =
        is_constant(source) ? function_pointed_at(program, source.offset) : NULL;
    return function && (function->taken || function->is_task) ? function : NULL;
}
