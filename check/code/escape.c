/* Follows each value that the walk lost sight of back to the addresses that it may be. */
#include <stdlib.h>

#include "check/stages.h"
#include "check/types/signature.h"
#include "check/types/value_types.h"

static void hand_over(struct program *program, struct value value)
{
    APPEND(program->escaping, value);
    APPEND(program->handovers, (struct handover){value, {NODE_CLOBBERED, 0}});
}

static void add_results(struct program *program, const struct function *function, uint32_t offset)
{
    for (size_t i = 0; i < function->results.count; i++) {
        APPEND(program->escaping, plus(function->results.at[i], offset));
    }
}

static bool has_result(struct program *program, const struct function *function)
{
    Dwarf_Die die, type;
    return !die_of_function(program, function, &die) || type_of(&die, &type);
}

/* What a function returns to an unknown caller escapes too. */
static void expose(struct program *program, struct function *function, bool *flag)
{
    if (!*flag) {
        *flag = true;
        for (size_t i = 0; i < function->results.count && has_result(program, function); i++) {
            hand_over(program, function->results.at[i]);
        }
    }
}

static void note_address(struct program *program, struct value value)
{
    uint32_t address = value.offset;
    struct function *function = function_pointed_at(program, address);
    struct object *object = object_around(program, address);
    /* A number that code builds from immediates is no address, unless all its addresses are. */
    if (function && address && (value.node == NODE_LITERAL || program->builds_addresses) &&
        (function->relocated || !program->has_relocations)) {
        expose(program, function, &function->taken);
    }
    /* A biased base for some other object may point into the middle of a word. */
    if (object && (object->size != 4 || address == object->address)) {
        object->escapes = true;
    }
    if (object && object->kind == OBJECT_VTABLE && address % 4 == 0 &&
        address - object->address >= 8) {
        APPEND(program->vtable_points, address);
    }
}

static void note_pointer(struct program *program, const struct pointer *pointer)
{
    const struct object *holder = object_around(program, pointer->address);
    struct function *function = function_pointed_at(program, pointer->value);
    if (pointer->literal ||
        pointer->address - program->vectors.address < 4 * program->vectors.count) {
        return;
    }
    if (!holder || holder->kind == OBJECT_PLAIN) {
        note_address(program, literal(pointer->value));
    } else if (function) {
        expose(program, function,
               holder->kind == OBJECT_VTABLE ? &function->is_virtual : &function->entered);
    }
}

/* A node is followed again for each of a few offsets, since one may select a vtable's part. */
enum { MOST_OFFSETS = 4 };

static bool is_new(struct value value, uint32_t first_visit)
{
    struct node *node = node_of(value);
    if (value.offset == 0) {
        bool known = node->escapes;
        node->escapes = true;
        return !known;
    }
    uint32_t visits = node->visit >= first_visit ? node->visit - first_visit + 1 : 0;
    if (visits == MOST_OFFSETS || (visits && node->visit_offset == value.offset)) {
        return false;
    }
    node->visit = first_visit + visits;
    node->visit_offset = value.offset;
    return true;
}

static void follow(struct program *program, struct value value)
{
    const struct node *node = node_of(value);
    if (node->kind == NODE_MERGE) {
        for (size_t i = 0; i < node->choices.count; i++) {
            APPEND(program->escaping, plus(node->choices.at[i], value.offset));
        }
    } else if (node->kind == NODE_ENTRY && node->reg < ARGUMENT_REGISTERS) {
        for (size_t i = 0; i < node->function->callers.count; i++) {
            APPEND(program->escaping,
                   plus(node->function->callers.at[i]->arguments[node->reg], value.offset));
        }
    } else if (node->kind == NODE_RESULT && node->call->callee) {
        add_results(program, node->call->callee, value.offset);
    } else if (node->kind == NODE_RELOAD || node->kind == NODE_SUM) {
        APPEND(program->escaping, plus(node->a, value.offset));
        if (node->kind == NODE_SUM) {
            APPEND(program->escaping, plus(node->b, value.offset));
        }
    }
}

/* The other registers may hold whatever the caller used last. */
static unsigned registers_passed(struct program *program, const struct call *call)
{
    types found = {0};
    unsigned most = 0;
    bool typed = types_of_value(program, call->target, &found);
    for (size_t i = 0; i < found.count; i++) {
        struct signature signature;
        typed = typed && signature_of_pointer(found.at[i], &signature);
        most =
            typed && argument_registers(&signature) > most ? argument_registers(&signature) : most;
    }
    free(found.at);
    return typed ? most : ARGUMENT_REGISTERS;
}

static void add_indirect_calls(struct program *program, const struct function *function)
{
    for (size_t i = 0; i < function->calls.count; i++) {
        const struct call *call = function->calls.at[i];
        if (call->indirect) {
            APPEND(program->escaping, call->target);
            for (unsigned reg = registers_passed(program, call); reg-- > 0;) {
                hand_over(program, call->arguments[reg]);
            }
        }
    }
}

void find_escapes(struct program *program)
{
    for (uint32_t slot = 0; slot < program->vectors.count; slot++) {
        struct function *handler = function_at(program, vector_target(program, slot));
        if (handler) {
            handler->entered = true;
        }
    }
    for (size_t i = 0; i < program->pointers.count; i++) {
        note_pointer(program, &program->pointers.at[i]);
    }
    for (size_t i = 0; i < program->parts.count; i++) {
        add_indirect_calls(program, program->parts.at[i]);
    }
    uint32_t first_visit = new_visit();
    for (int i = 1; i < MOST_OFFSETS; i++) {
        new_visit();
    }
    while (program->escaping.count) {
        struct value value = program->escaping.at[--program->escaping.count];
        if (is_constant(value)) {
            note_address(program, value);
        } else if (is_new(value, first_visit)) {
            follow(program, value);
        }
    }
}
