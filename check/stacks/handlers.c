/* The handlers in the vector table, and those that a table of the program's own making may hold. */
#include <stdlib.h>

#include "check/calls/conversions.h"
#include "check/calls/sources.h"
#include "check/code/machine.h"
#include "check/image/names.h"
#include "check/stacks/stacks.h"
#include "check/types/value_types.h"

enum { CORTEX_M_CHECKSUM = 7, MOST_VECTORS = 256 };

static void add_arm7_handler(stacks all, uint32_t slot, const struct function *handler)
{
    /* NXP's parts keep a checksum in the unused vector. */
    static const uint32_t mode_of_vector[ARM7_VECTORS] = {
        MODE_SYSTEM, MODE_UNDEFINED, MODE_SVC, MODE_ABORT, MODE_ABORT, 0, MODE_IRQ, MODE_FIQ};
    if (mode_of_vector[slot]) {
        add_entry(stack_of_mode(all, mode_of_vector[slot]), handler, ROLE_BASE, 0);
    }
}

static void add_listed_handlers(const struct program *program, stacks all, struct verdict *verdict)
{
    bool is_arm7 = program->vectors.kind == VECTORS_ARM7;
    uint32_t frame = exception_frame(program);
    for (uint32_t slot = is_arm7 ? 0 : NMI_VECTOR; slot < program->vectors.count; slot++) {
        uint32_t target = vector_target(program, slot);
        const struct function *handler = function_pointed_at(program, target);
        if (handler == reset_function(program)) {
            continue;
        }
        if (handler && is_arm7) {
            add_arm7_handler(all, slot, handler);
        } else if (handler) {
            add_entry(&all.at[0], handler,
                      handler->facts.reports_failure ? ROLE_FINAL : ROLE_NESTED, frame);
        } else if (!is_arm7 && (target & 1) && slot != CORTEX_M_CHECKSUM) {
            APPEND(
                verdict->notes,
                (struct finding){
                    "assumed-target",
                    text("vector %u holds 0x%x, which is no code of this image, and is not counted",
                         slot, target),
                    "if it is a handler, leave room for it"});
        }
    }
}

/* Where the program points VTOR. `address` is 0 if that is not one known place. */
struct moved_table {
    bool exists;
    uint32_t address, size;
    values sources; /* of the address */
};

/* A driver may be given the address of the core's registers, or keep it in a variable. */
static bool may_be_vtor(const struct program *program, struct value address)
{
    const uint32_t vtor = 0xe000ed08;
    values sources = {0};
    bool may = false;
    find_sources(address, false, &sources);
    for (size_t i = 0; i < sources.count; i++) {
        const struct node *node = node_of(sources.at[i]);
        uint32_t base = 0;
        bool is_known =
            is_constant(sources.at[i]) || (node->kind == NODE_LOAD && is_constant(node->a) &&
                                           read_memory(program, node->a.offset, 4, &base));
        may |= is_known && base + sources.at[i].offset == vtor;
    }
    free(sources.at);
    return may;
}

/* A table outside the image is for the program that a bootloader is about to start. */
static bool is_new_table(const struct program *program, struct value table)
{
    return !is_constant(table) || (table.offset != program->vectors.address &&
                                   (section_around(program, table.offset) ||
                                    table.offset - program->heap < program->heap_size));
}

static struct moved_table find_moved_table(const struct program *program)
{
    struct moved_table table = {0};
    for (size_t i = 0; i < program->handovers.count; i++) {
        struct value value = settled(program->handovers.at[i].value);
        const struct node *place = node_of(program->handovers.at[i].place);
        if (place->kind == NODE_LOAD && is_new_table(program, value) &&
            may_be_vtor(program, place->a)) {
            bool is_known = is_constant(value) && (!table.exists || table.address == value.offset);
            table = (struct moved_table){true, is_known ? value.offset : 0, 4 * MOST_VECTORS,
                                         table.sources};
            find_sources(value, false, &table.sources);
        }
    }
    const struct object *array = table.address ? object_around(program, table.address) : NULL;
    table.size = array ? array->address + array->size - table.address : table.size;
    return table;
}

/* A place in a vector table. VTOR leads to the first table until it is moved. */
struct vector {
    enum { IN_NO_TABLE, IN_FIRST_TABLE, THROUGH_VTOR, IN_MOVED_TABLE } way;
    uint32_t offset;
};

static bool is_same_pointer(struct value one, struct value other)
{
    const struct node *a = node_of(one), *b = node_of(other);
    return one.node == other.node || (is_constant(one) && is_constant(other)) ||
           (a->kind == NODE_LOAD && b->kind == NODE_LOAD && is_constant(a->a) &&
            is_constant(b->a) && a->a.offset == b->a.offset);
}

static struct vector vector_at(const struct program *program, struct moved_table table,
                               struct value address)
{
    struct vector vector = {IN_NO_TABLE, 0};
    values sources = {0};
    find_sources(address, false, &sources);
    for (size_t i = 0; i < sources.count && vector.way != IN_MOVED_TABLE; i++) {
        struct value source = sources.at[i];
        uint32_t offset = source.offset - program->vectors.address;
        /* A small number that the linker has not made is a member of what null leads to. */
        if (is_constant(source) && offset < 4 * program->vectors.count &&
            (source.node == NODE_LITERAL || program->vectors.address || is_constant(address))) {
            vector = (struct vector){IN_FIRST_TABLE, offset};
        } else if (is_kind(source, NODE_LOAD) && may_be_vtor(program, node_of(source)->a)) {
            vector = (struct vector){THROUGH_VTOR, source.offset};
        }
        for (size_t k = 0; k < table.sources.count; k++) {
            offset = source.offset - table.sources.at[k].offset;
            if (is_same_pointer(source, table.sources.at[k]) && offset < table.size) {
                vector = (struct vector){IN_MOVED_TABLE, offset};
            }
        }
    }
    free(sources.at);
    return vector;
}

static uint32_t index_in(struct value address)
{
    const struct node *node = node_of(settled(address));
    node = node->kind == NODE_SUM ? node_of(settled(node->b)) : node;
    return node->kind == NODE_SCALED ? settled(node->a).node : 0;
}

/* Whether a copy takes a handler out of a vector, other than to fill the same one of the new table.
 */
static bool moves_handler(const struct program *program, struct moved_table table, struct value to,
                          struct value from)
{
    struct vector read = vector_at(program, table, from);
    if (read.way == IN_NO_TABLE || read.way == IN_MOVED_TABLE) {
        return read.way == IN_MOVED_TABLE;
    }
    struct vector written = vector_at(program, table, to);
    if (written.way == IN_MOVED_TABLE) {
        return written.offset != read.offset ||
               (index_in(to) && index_in(from) && index_in(to) != index_in(from));
    }
    /* The first stack pointer is no handler. */
    return read.offset || index_in(from);
}

/* One load may reach thousands of stores, so the usual answer is kept. */
static bool reads_vector(const struct program *program, struct moved_table table, struct node *load)
{
    load->reads_no_vector = load->reads_no_vector || load->kind != NODE_LOAD || load->width != 4 ||
                            vector_at(program, table, load->a).way == IN_NO_TABLE;
    return !load->reads_no_vector;
}

static bool copies_handlers(struct program *program, struct moved_table table)
{
    bool copies = false;
    calls copiers = calls_that_copy(program);
    for (size_t i = 0; i < copiers.count; i++) {
        const struct value *given = copiers.at[i]->arguments;
        copies |= moves_handler(program, table, given[0], given[1]);
    }
    values sources = {0};
    for (size_t i = 0; i < program->handovers.count && !copies; i++) {
        struct handover stored = program->handovers.at[i];
        sources.count = 0;
        find_sources(stored.value, false, &sources);
        for (size_t k = 0; k < sources.count; k++) {
            struct node *load = node_of(sources.at[k]);
            copies |= is_kind(stored.place, NODE_LOAD) && reads_vector(program, table, load) &&
                      moves_handler(program, table, node_of(stored.place)->a, load->a) &&
                      !is_keels_code(program, load->at);
        }
    }
    free(copiers.at);
    free(sources.at);
    return copies;
}

/* The vectors that the function is stored in, if it is stored nowhere else; otherwise 0. */
static uint32_t count_vectors(const struct program *program, struct moved_table table,
                              const struct function *function)
{
    bool is_used[MOST_VECTORS] = {0};
    uint32_t count = 0;
    for (size_t i = 0; i < function->places.count; i++) {
        const struct node *place = node_of(function->places.at[i]);
        struct value address = settled(place->a);
        bool is_from_vtor =
            is_kind(address, NODE_LOAD) && may_be_vtor(program, node_of(address)->a);
        uint32_t offset = address.offset - (is_from_vtor ? 0 : table.address);
        if (place->kind != NODE_LOAD ||
            !(is_from_vtor || (is_constant(address) && table.address)) || offset >= table.size ||
            offset / 4 >= MOST_VECTORS) {
            return 0;
        }
        count += !is_used[offset / 4];
        is_used[offset / 4] = true;
    }
    return count;
}

/* Whatever a pointer to a handler, or one of the table's type, or a plain number can hold. */
static functions installable(struct moved_table table)
{
    signatures kinds = {0};
    values first = {0};
    APPEND(kinds, (struct signature){0});
    APPEND(first, word_at(constant(table.address)));
    add_source_types(first, &kinds);
    functions all = lost_functions();
    for (size_t i = 0; i < kinds.count; i++) {
        functions kept = functions_kept_as(&kinds.at[i]);
        for (size_t k = 0; k < kept.count; k++) {
            add_function_once(&all, kept.at[k]);
        }
        free(kept.at);
    }
    free(kinds.at);
    free(first.at);
    return all;
}

static void add_installed_handlers(struct program *program, struct stack *main,
                                   struct verdict *verdict)
{
    struct moved_table table = find_moved_table(program);
    functions all = table.exists ? installable(table) : (functions){0};
    const char *uncounted = NULL;
    bool is_mixed = table.exists && copies_handlers(program, table);
    for (size_t i = 0; is_mixed && i < main->entries.count; i++) {
        struct entry_point *entry = &main->entries.at[i];
        if (entry->role == ROLE_NESTED && !is_keels_code(program, entry->function->address)) {
            entry->vectors += table.size / 4;
            uncounted = entry->function->facts.priorities.count ? uncounted : entry->function->name;
        }
    }
    for (size_t i = 0; i < all.count; i++) {
        const struct function *function = all.at[i];
        uint32_t count = is_mixed ? 0 : count_vectors(program, table, function);
        if (function->taken && !is_standard_library(function) &&
            !is_keels_code(program, function->address)) {
            struct entry_point *entry =
                add_entry(main, function, ROLE_NESTED, exception_frame(program));
            entry->vectors += (count ? count : table.size / 4) - 1;
            uncounted = count || function->facts.priorities.count ? uncounted : function->name;
            main->vectors = main->vectors > table.size / 4 ? main->vectors : table.size / 4;
        }
    }
    free(all.at);
    free(table.sources.at);
    if (uncounted) {
        APPEND(
            verdict->notes,
            (struct finding){"moved-vectors",
                             text("the program moves the vector table, so %s, like any function "
                                  "that could be put there, counts as the handler of every vector",
                                  uncounted),
                             "state how many priorities are in use with the fact 'nesting "
                             "interrupts NUMBER', or give each handler its 'priority' facts"});
    }
}

void add_handlers(struct program *program, stacks all, struct verdict *verdict)
{
    all.at[0].vectors = program->vectors.count;
    add_listed_handlers(program, all, verdict);
    add_installed_handlers(program, &all.at[0], verdict);
}
