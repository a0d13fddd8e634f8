#include "check/types/value_types.h"

#include <dwarf.h>
#include <stdlib.h>
#include <string.h>

#include "check/code/machine.h"
#include "check/types/signature.h"
#include "check/types/variables.h"

enum { MOST_NESTING = 16, BUDGET = 1000 };

struct query {
    struct program *program;
    int budget, nesting;
    bool wants_declared; /* the type of a place, and not of a variable that has the same value */
    uint32_t open[MOST_NESTING];
};

/* What is wanted of a value: its own type, or that of the word at an offset from it. */
struct want {
    bool pointee;
    uint32_t offset, stride;
};

static bool in_pointee(struct query *query, struct type pointer, struct want want, types *found)
{
    Dwarf_Die pointee;
    return !pointer.is_vptr && is_pointer(&pointer.die) && type_of(&pointer.die, &pointee) &&
           types_within(query->program, pointee, want.offset, want.stride, found);
}

/* Turns the types of a value, from index `first` on, into what is wanted of it. */
static bool narrow(struct query *query, size_t first, struct want want, types *found)
{
    size_t last = found->count;
    if (!want.pointee) {
        return true;
    }
    for (size_t i = first; i < last; i++) {
        if (!in_pointee(query, found->at[i], want, found)) {
            found->count = first;
            return false;
        }
    }
    if (last > first) {
        memmove(found->at + first, found->at + last, (found->count - last) * sizeof *found->at);
    }
    found->count -= last - first;
    return true;
}

static bool from_object(struct query *query, Dwarf_Die type, uint32_t offset, struct want want,
                        types *found)
{
    size_t first = found->count;
    return types_within(query->program, type, offset, 0, found) &&
           narrow(query, first, want, found);
}

static bool from_variable(struct query *query, const struct variable *variable, struct want want,
                          types *found)
{
    want.offset -= variable->offset;
    if (variable->in_memory) {
        Dwarf_Word size;
        Dwarf_Die type = variable->type;
        bool complete = !is_class(&type) || complete_class(query->program, &type);
        return want.pointee && !(variable->is_copy && query->wants_declared && !query->nesting) &&
               complete && dwarf_aggregate_size(&type, &size) == 0 && want.offset < size &&
               types_within(query->program, type, want.offset, want.stride, found);
    }
    return (want.pointee || want.offset == 0) && from_object(query, variable->type, 0, want, found);
}

/* From a variable that is in one of `registers`, which may include FRAME_BASE, before the
 * instruction `at`. */
static bool from_registers(struct query *query, uint32_t at, uint32_t registers, struct want want,
                           types *found)
{
    const variables *all = variables_around(query->program, at);
    for (size_t i = all->count; i-- > 0;) {
        const struct variable *variable = &all->at[i];
        if ((registers >> variable->reg & 1) && variable->start <= at && at < variable->end &&
            from_variable(query, variable, want, found)) {
            return true;
        }
    }
    return false;
}

static bool from_slot(struct query *query, uint32_t at, struct value slot, struct want want,
                      types *found)
{
    size_t first = found->count;
    return is_kind(slot, NODE_FRAME) &&
           from_registers(query, at, 1U << FRAME_BASE, (struct want){true, slot.offset, 0},
                          found) &&
           narrow(query, first, want, found);
}

/* From a variable that has the node's value where it is made. */
static bool from_definition(struct query *query, const struct node *node, struct want want,
                            types *found)
{
    bool is_before = node->kind == NODE_ENTRY || node->kind == NODE_MERGE;
    const struct instruction *made = instruction_at(query->program, node->at);
    if (node->kind <= NODE_FRAME || !made) {
        return false;
    }
    if (node->kind == NODE_RELOAD && from_slot(query, node->at, node->b, want, found)) {
        return true;
    }
    uint32_t at = is_before ? node->at : node->at + made->size;
    return node->reg < PC && (is_before || made->condition == ALWAYS) &&
           from_registers(query, at, bit(node->reg), want, found);
}

static bool from_value(struct query *query, struct value value, struct want want, types *found);

static bool from_each(struct query *query, const values *each, struct want want, types *found)
{
    size_t first = found->count;
    for (size_t i = 0; i < each->count; i++) {
        if (!from_value(query, each->at[i], want, found)) {
            found->count = first;
            return false;
        }
    }
    return true;
}

static bool from_result(struct query *query, const struct call *call, struct want want,
                        types *found)
{
    Dwarf_Die function, type;
    if (call->indirect || !call->callee) {
        return false;
    }
    return (die_of_function(query->program, call->callee, &function) && type_of(&function, &type) &&
            from_object(query, type, 0, want, found)) ||
           from_each(query, &call->callee->results, want, found);
}

static bool from_load(struct query *query, const struct node *load, struct want want, types *found)
{
    size_t first = found->count;
    struct want word = {true, 0, 0};

    /* The variables in the base register, where the load is made. */
    struct want beside = {true, load->a.offset - load->b.offset, 0};
    const struct node *address = node_of(load->a);
    bool is_indexed = address->kind == NODE_SUM && address->a.node == load->b.node &&
                      is_kind(address->b, NODE_SCALED);
    beside.stride = is_indexed ? common_stride(node_of(address->b)->b.offset, 0) : 0;
    if (load->width != 4) {
        return false;
    }
    if ((is_indexed || load->a.node == load->b.node) &&
        from_registers(query, load->at, load->holders, beside, found) &&
        narrow(query, first, want, found)) {
        return true;
    }
    if (from_slot(query, load->at, load->a, want, found)) {
        return true;
    }
    return from_value(query, load->a, word, found) && narrow(query, first, want, found);
}

/* The distance to a virtual base is read from below the address point of the vtable. */
static bool from_virtual_base(struct query *query, const struct node *sum, struct want want,
                              types *found)
{
    for (int i = 0; i < 2 && want.pointee && want.offset == 0; i++) {
        const struct node *distance = node_of(settled(i ? sum->a : sum->b));
        size_t first = found->count;
        if (distance->kind == NODE_LOAD && (int32_t)distance->a.offset < 0 &&
            from_value(query, (struct value){distance->a.node, 0}, (struct want){0}, found) &&
            found->count > first && found->at[first].is_vptr) {
            return true;
        }
        found->count = first;
    }
    return false;
}

static bool from_node(struct query *query, const struct node *node, struct want want, types *found)
{
    if (from_definition(query, node, want, found)) {
        return true;
    }
    if (!want.pointee && want.offset) {
        return false;
    }
    switch (node->kind) {
    case NODE_RESULT:
        return from_result(query, node->call, want, found);
    case NODE_LOAD:
        return from_load(query, node, want, found);
    case NODE_SUM:
        return from_virtual_base(query, node, want, found);
    default:
        return false;
    }
}

static bool from_constant(struct query *query, struct want want, types *found)
{
    const struct object *object = object_around(query->program, want.offset);
    Dwarf_Die type;
    if (!want.pointee) {
        return want.offset == 0;
    }
    return object && type_of_global(query->program, object, &type) &&
           types_within(query->program, type, want.offset - object->address, want.stride, found);
}

struct stopper {
    struct query *query;
    struct want want;
};

static bool has_variable(void *context, struct value value)
{
    struct stopper *stopper = context;
    struct want want = stopper->want;
    types found = {0};
    want.offset += value.offset;
    bool typed = stopper->query->budget-- > 0 &&
                 (from_definition(stopper->query, node_of(value), want, &found) ||
                  (want.pointee &&
                   from_definition(stopper->query, node_of(value), (struct want){0}, &found)));
    free(found.at);
    return typed;
}

static bool from_origin(struct query *query, struct origin origin, struct want want, types *found)
{
    if (is_constant(origin.value) && origin.value.offset == 0 && origin.stride == 0) {
        return true;
    }
    want.offset += origin.value.offset;
    want.stride = common_stride(want.stride, origin.stride);
    if (is_constant(origin.value)) {
        /* A member of what a null pointer leads to is never used. */
        return from_constant(query, want, found) ||
               (want.pointee && !want.stride && want.offset < 256 &&
                !object_around(query->program, want.offset));
    }
    /* A list's `next` has whatever type the rest of the loop gives it. */
    for (int i = 0; i < query->nesting; i++) {
        if (query->open[i] == origin.value.node) {
            return true;
        }
    }
    if (query->nesting == MOST_NESTING || query->budget-- <= 0) {
        return false;
    }
    query->open[query->nesting++] = origin.value.node;
    bool known = from_node(query, node_of(origin.value), want, found);
    query->nesting--;
    return known;
}

static bool from_value(struct query *query, struct value value, struct want want, types *found)
{
    size_t first = found->count;
    origins each = {0};
    bool known = find_origins(value, has_variable, &(struct stopper){query, want}, &each);
    for (size_t i = 0; known && i < each.count; i++) {
        known = from_origin(query, each.at[i], want, found);
    }
    free(each.at);
    found->count = known ? found->count : first;
    return known;
}

bool types_of_value(struct program *program, struct value value, types *found)
{
    size_t first = found->count;
    struct query query = {.program = program, .budget = BUDGET};
    return from_value(&query, value, (struct want){0}, found) && found->count > first;
}

bool types_of_source(struct program *program, struct value load, types *found)
{
    size_t first = found->count;
    struct query query = {.program = program, .budget = BUDGET, .wants_declared = true};
    return (from_load(&query, node_of(load), (struct want){0}, found) ||
            from_definition(&query, node_of(load), (struct want){0}, found)) &&
           found->count > first;
}

bool is_declared_way(struct program *program, struct value source)
{
    const struct node *node = node_of(source);
    struct signature signature;
    if (node->kind == NODE_ENTRY) {
        return signature_of_function(program, node->function, &signature) &&
               takes_typed_pointer(&signature, node->reg);
    }
    types found = {0};
    struct query query = {.program = program, .budget = BUDGET, .wants_declared = true};
    bool is_declared = from_load(&query, node, (struct want){true, source.offset, 0}, &found);
    free(found.at);
    return is_declared;
}

bool types_in_register(struct program *program, uint32_t at, uint8_t reg, types *found)
{
    struct query query = {.program = program, .budget = BUDGET};
    return reg < PC && from_registers(&query, at, bit(reg), (struct want){0}, found);
}
