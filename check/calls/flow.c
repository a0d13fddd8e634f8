/* Follows a value back through arguments, results, constant tables and one-word variables. */
#include "check/calls/flow.h"

#include <stdlib.h>
#include <string.h>

#include "check/code/machine.h"
#include "check/types/variables.h"

enum { MOST_NESTING = 24, BUDGET = 1500 };

struct query {
    struct program *program;
    enum certainty certainty;
    int budget, nesting;
    struct value open[MOST_NESTING];
    const struct route *route; /* NULL if only addresses are wanted */
    bool is_from_callers;
};

static void at_best(struct query *query, enum certainty certainty)
{
    query->certainty = certainty > query->certainty ? certainty : query->certainty;
}

static void evaluate(struct query *query, struct value value, origins *numbers);

/* Null, a member's offset from null, or a marker such as SIG_IGN or -1. */
static bool is_near_null(const struct program *program, uint32_t number)
{
    return number + 256 < 512 && !object_around(program, number);
}

/* On ARM7 the vectors are code near null, which a call may mean although a load does not. */
static bool is_sentinel(const struct program *program, uint32_t number)
{
    return is_near_null(program, number) && !function_pointed_at(program, number);
}

/* `doubtful` marks a word that was one of several in a table, and so may be no address at all. */
static void add_words(const struct program *program, const struct object *table,
                      struct origin place, bool pointers_only, origins *numbers)
{
    uint32_t step = place.stride % 4 ? 4 : place.stride, word;
    int64_t distance = (int64_t)place.value.offset - table->address;
    for (uint64_t at = (uint64_t)(distance % step + step) % step; at + 4 <= table->size;
         at += step) {
        uint32_t address = table->address + (uint32_t)at;
        if (read_memory(program, address, 4, &word) &&
            (!pointers_only || pointer_at(program, address))) {
            APPEND(*numbers, (struct origin){constant(word), 0, true});
        }
    }
}

static bool is_empty_start_array(const struct program *program, uint32_t address)
{
    for (size_t i = 0; i < program->start_array_edges.count; i++) {
        if (program->start_array_edges.at[i] - address <= 4) {
            return true;
        }
    }
    return false;
}

/* Whether one of the places is in the table's first element. */
static bool starts_at_first(const struct object *table, origins places)
{
    for (size_t i = 0; i < places.count; i++) {
        if (places.at[i].value.offset - table->address < places.at[i].stride) {
            return true;
        }
    }
    return false;
}

static void read_table(struct query *query, struct origin place, origins places, origins *numbers)
{
    const struct program *program = query->program;
    uint32_t address = place.value.offset;
    const struct object *table = object_around(program, address);
    if ((!table || table->kind != OBJECT_START_ARRAY) && is_empty_start_array(program, address) &&
        place.stride == 4 &&
        !(table && table->address == address && pointer_at(program, address))) {
        return;
    }
    if (!table || table->kind == OBJECT_VTABLE ||
        (table->kind == OBJECT_PLAIN && !is_read_only(program, address))) {
        at_best(query, INEXACT);
        return;
    }
    add_words(program, table, place, false, numbers);
    at_best(query, table->in_set ? INEXACT : EXACT);

    /* One loop may run through the preinit and init arrays. A compiler may fold the 1 of
     * table[i - 1] into the table's address, which then lies in whatever comes before it. */
    const struct object *next =
        table + 1 < program->objects.at + program->objects.count ? table + 1 : NULL;
    bool runs_on = table->kind == OBJECT_START_ARRAY ? strstr(table->symbol, "preinit") != NULL
                                                     : !starts_at_first(table, places);
    if (runs_on && next && next->kind == table->kind && !strstr(next->symbol, "__fini_array")) {
        if (next->in_set || (next->kind == OBJECT_PLAIN && !is_read_only(program, next->address))) {
            at_best(query, INEXACT);
        }
        add_words(program, next, place, true, numbers);
    }
}

static void read_variable(struct query *query, uint32_t address, origins *numbers)
{
    const struct program *program = query->program;
    const struct object *variable = object_around(program, address);
    uint32_t word = 0;
    if (!is_read_only(program, address) && !(variable && variable->kind == OBJECT_START_ARRAY)) {
        /* What start-up leaves alone may have been written by a bootloader. */
        const struct section *section = section_around(program, address);
        if (!variable || variable->size != 4 || variable->escapes ||
            !(section->bytes || strstr(section->name, "bss"))) {
            at_best(query, INEXACT);
            return;
        }
        for (size_t i = 0; i < variable->stored.count && query->budget > 0; i++) {
            evaluate(query, variable->stored.at[i], numbers);
        }
    }
    read_memory(program, address, 4, &word);
    APPEND(*numbers, (struct origin){.value = constant(word)});
}

/* The call on the route that gives this parameter its value, or NULL. */
static const struct call *call_on_route(const struct query *query, const struct node *entry)
{
    bool is_argument = entry->kind == NODE_ENTRY && entry->reg < ARGUMENT_REGISTERS;
    for (size_t i = 0; is_argument && query->route && i < query->route->count; i++) {
        if (query->route->calls[i]->callee == entry->function) {
            return query->route->calls[i];
        }
    }
    return NULL;
}

/* A member of a struct that a caller on the route has filled in on its stack. */
static bool read_passed_frame(struct query *query, struct value address, origins *numbers)
{
    const struct call *call = NULL;
    for (size_t i = 0; i < query->route->count && call_on_route(query, node_of(settled(address)));
         i++) {
        address = settled(address);
        call = call_on_route(query, node_of(address));
        address = plus(call->arguments[node_of(address)->reg], address.offset);
    }
    for (size_t i = 0; call && is_kind(address, NODE_FRAME) && i < call->frame.count; i++) {
        if (call->frame.at[i].offset == address.offset) {
            evaluate(query, call->frame.at[i].value, numbers);
            return true;
        }
    }
    return false;
}

/* Returns whether there are any. */
static bool read_stores(struct query *query, struct value address, origins *numbers)
{
    bool is_written = false;
    for (size_t i = 0; i < query->program->handovers.count; i++) {
        const struct handover *store = &query->program->handovers.at[i];
        if (is_kind(store->place, NODE_LOAD) &&
            same_value(settled(node_of(store->place)->a), address)) {
            evaluate(query, store->value, numbers);
            is_written = true;
        }
    }
    return is_written;
}

/* A local variable that the latest call to be given its address has filled in. */
static bool read_filled_in(struct query *query, const struct node *load, origins *numbers)
{
    const calls *made = is_kind(load->a, NODE_FRAME) ? &load->function->calls : &(calls){0};
    const struct call *latest = NULL;
    struct value pointer = {0};
    for (size_t i = 0; i < made->count; i++) {
        const struct call *call = made->at[i];
        for (int reg = 0; reg < ARGUMENT_REGISTERS; reg++) {
            if (same_value(call->arguments[reg], load->a) && call->callee && call->at < load->at &&
                (!latest || call->at > latest->at)) {
                latest = call;
                pointer = call->callee->parameters[reg];
            }
        }
    }
    return latest && read_stores(query, pointer, numbers);
}

static bool may_be(struct value value, struct value address)
{
    origins found = {0};
    bool may = !find_origins(value, NULL, NULL, &found);
    for (size_t i = 0; i < found.count; i++) {
        may |= same_value(found.at[i].value, address);
    }
    free(found.at);
    return may;
}

/* The walk doubts or forgets every local variable once a pointer to one has been given away. */
static bool is_private_variable(struct program *program, const struct node *load, struct value slot)
{
    if (!is_kind(slot, NODE_FRAME) || (int32_t)slot.offset >= 0 ||
        !has_scalar_at(program, load->at, slot.offset)) {
        return false;
    }
    bool is_given = false;
    for (size_t i = 0; i < load->function->calls.count; i++) {
        for (int reg = 0; reg < ARGUMENT_REGISTERS; reg++) {
            is_given |= may_be(load->function->calls.at[i]->arguments[reg], slot);
        }
    }
    for (size_t i = 0; i < program->handovers.count; i++) {
        struct value stored = program->handovers.at[i].value;
        is_given |= node_of(stored)->function == load->function && may_be(stored, slot);
    }
    return !is_given;
}

static void evaluate_load(struct query *query, const struct node *load, origins *numbers)
{
    if (query->route &&
        (read_passed_frame(query, load->a, numbers) || read_filled_in(query, load, numbers) ||
         (is_private_variable(query->program, load, load->a) &&
          read_stores(query, load->a, numbers)))) {
        return;
    }
    const struct program *program = query->program;
    origins places = {0};
    evaluate(query, load->a, &places);
    for (size_t i = 0; i < places.count && query->budget-- > 0; i++) {
        struct origin place = places.at[i];
        uint32_t address = place.value.offset;
        if (is_near_null(program, address) && !is_constant(load->a)) {
            continue;
        }
        at_best(query, load->width != 4 && address % 4 ? INEXACT : EXACT);
        if (!section_around(program, address) && !is_empty_start_array(program, address)) {
            bool in_heap = address - program->heap <= program->heap_size;
            at_best(query, in_heap || place.doubtful || place.stride ? INEXACT : FOREIGN);
        } else if (place.stride) {
            read_table(query, place, places, numbers);
        } else {
            read_variable(query, address, numbers);
        }
    }
    free(places.at);
}

/* The low half of a word, or a number that is masked or divided on its way. */
static bool evaluate_part(struct query *query, const struct node *node, origins *numbers)
{
    size_t first = numbers->count;
    uint32_t mask = UINT32_MAX, shift = 0;
    bool by_constant = node->kind == NODE_COMPUTED && is_constant(node->b);
    if (node->kind == NODE_LOAD && node->width == 2) {
        mask = UINT16_MAX;
        evaluate_load(query, node, numbers);
    } else if (by_constant && (node->operation == OP_AND || node->operation == OP_SHIFT_RIGHT)) {
        *(node->operation == OP_AND ? &mask : &shift) = node->b.offset;
        evaluate(query, node->a, numbers);
    } else if (by_constant && node->operation == OP_EXTRACT) {
        mask = node->b.offset;
        shift = (uint32_t)__builtin_ctz(mask | 1U << 31);
        evaluate(query, node->a, numbers);
    } else {
        return false;
    }
    for (size_t i = first; i < numbers->count; i++) {
        numbers->at[i].value.offset =
            shift < 32 ? (numbers->at[i].value.offset & mask) >> shift : 0;
    }
    return true;
}

static void evaluate_parameter(struct query *query, const struct node *entry, origins *numbers)
{
    const struct function *function = entry->function;
    const struct call *call = call_on_route(query, entry);
    if (call) {
        evaluate(query, call->arguments[entry->reg], numbers);
        return;
    }
    bool is_start = query->route && query->route->start == function;
    bool stays = is_start && query->route->stays;
    query->is_from_callers |= is_start;
    at_best(query, stays || has_unknown_callers(function) ? INEXACT : EXACT);
    for (size_t i = 0; !stays && i < function->callers.count && query->budget > 0; i++) {
        evaluate(query, function->callers.at[i]->arguments[entry->reg], numbers);
    }
}

static void evaluate_node(struct query *query, const struct node *node, origins *numbers)
{
    if (node->kind == NODE_LOAD && node->width == 4) {
        evaluate_load(query, node, numbers);
    } else if (node->kind == NODE_RELOAD) {
        at_best(query, is_private_variable(query->program, node, node->b) ? EXACT : INEXACT);
        evaluate(query, node->a, numbers);
    } else if (node->kind == NODE_ENTRY && node->reg < ARGUMENT_REGISTERS) {
        evaluate_parameter(query, node, numbers);
    } else if (node->kind == NODE_RESULT && !node->call->indirect && node->call->callee) {
        const values *results = &node->call->callee->results;
        for (size_t i = 0; i < results->count && query->budget > 0; i++) {
            evaluate(query, results->at[i], numbers);
        }
    } else if (!query->route || !evaluate_part(query, node, numbers)) {
        at_best(query, INEXACT);
    }
}

/* Recursion that passes a value on unchanged adds nothing to it. */
static bool is_open(struct query *query, struct value value)
{
    for (int i = 0; i < query->nesting; i++) {
        if (query->open[i].node == value.node) {
            bool unchanged =
                i == query->nesting - 1 && value.offset == 0 && !is_kind(value, NODE_LOAD);
            at_best(query, unchanged ? EXACT : INEXACT);
            return true;
        }
    }
    return false;
}

static void evaluate_origin(struct query *query, struct origin origin, origins *numbers)
{
    size_t first = numbers->count;
    at_best(query, origin.doubtful ? INEXACT : EXACT);
    if (is_constant(origin.value)) {
        APPEND(*numbers, (struct origin){.value = constant(0)});
    } else if (query->nesting == MOST_NESTING) {
        at_best(query, INEXACT);
    } else if (!is_open(query, origin.value)) {
        query->open[query->nesting++] = origin.value;
        evaluate_node(query, node_of(origin.value), numbers);
        query->nesting--;
    }
    size_t count = first;
    for (size_t i = first; i < numbers->count; i++) {
        struct origin number = numbers->at[i];
        /* A null pointer is never followed, however far in the member lies. */
        bool is_null = number.value.offset == 0 && number.stride == 0 && !is_constant(origin.value);
        number.value.offset += origin.value.offset;
        number.stride = common_stride(number.stride, origin.stride);
        if (!is_null || (!query->route && object_around(query->program, number.value.offset))) {
            numbers->at[count++] = number;
        }
    }
    numbers->count = count;
}

static bool is_doubted_on_route(void *query, struct value value)
{
    return ((struct query *)query)->route && node_of(value)->doubtful;
}

static void evaluate(struct query *query, struct value value, origins *numbers)
{
    origins found = {0};
    at_best(query, find_origins(value, is_doubted_on_route, query, &found) ? EXACT : INEXACT);
    for (size_t i = 0; i < found.count && query->budget-- > 0; i++) {
        evaluate_origin(query, found.at[i], numbers);
    }
    free(found.at);
}

enum certainty functions_by_flow(struct program *program, struct value value, functions *found)
{
    struct query query = {.program = program, .budget = BUDGET};
    origins numbers = {0};
    evaluate(&query, value, &numbers);
    at_best(&query, query.budget > 0 ? EXACT : INEXACT);
    bool has_data = false, has_stranger = false;
    for (size_t i = 0; i < numbers.count; i++) {
        struct origin number = numbers.at[i];
        struct function *function = function_pointed_at(program, number.value.offset);
        if (number.value.offset == 0 && !number.stride) {
            continue;
        }
        if (function && !number.stride && (has_unknown_callers(function))) {
            APPEND(*found, function);
        } else if (function || number.stride ||
                   (number.doubtful && section_around(program, number.value.offset))) {
            has_data = true;
        } else if (!is_sentinel(program, number.value.offset)) {
            has_stranger = true;
        }
    }
    free(numbers.at);
    /* Data among the words means that the wrong column of a table has been read as well. */
    at_best(&query, has_data ? INEXACT : has_stranger ? FOREIGN : EXACT);
    return query.certainty;
}

struct numbers numbers_by_flow(struct program *program, struct value value,
                               const struct route *route)
{
    struct query query = {.program = program, .budget = BUDGET, .route = route};
    struct numbers numbers = {.is_column = true};
    origins found = {0};
    evaluate(&query, value, &found);
    for (size_t i = 0; i < found.count; i++) {
        at_best(&query, found.at[i].stride ? INEXACT : EXACT);
        numbers.is_column &= found.at[i].doubtful;
        if (found.at[i].value.offset) {
            APPEND(numbers.all, found.at[i].value.offset);
        }
    }
    free(found.at);
    numbers.is_exact = query.certainty == EXACT && query.budget > 0;
    numbers.is_from_callers = query.is_from_callers;
    return numbers;
}
