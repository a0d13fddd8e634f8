#include "check/calls/conversions.h"

#include <stdlib.h>
#include <string.h>

#include "check/calls/sources.h"
#include "check/code/machine.h"
#include "check/types/value_types.h"
#include "check/types/variables.h"

/* Values of the type `from`, or else `function` alone, are kept as `to`. */
struct conversion {
    struct signature from, to;
    struct function *function;
};

/* Stands for every place that is not known to be a function pointer. */
static const struct signature untyped = {.count = NO_FUNCTION};

static struct {
    struct program *program;
    LIST(struct conversion) conversions;
    signatures unchecked, summed;
    offsets members; /* where a struct may have a function pointer, in order */
} known;

static void add_once_to(signatures *list, const struct signature *signature)
{
    for (size_t i = 0; i < list->count; i++) {
        if (memcmp(&list->at[i], signature, sizeof *signature) == 0) {
            return;
        }
    }
    APPEND(*list, *signature);
}

static bool is_among(signatures list, const struct signature *signature)
{
    for (size_t i = 0; i < list.count; i++) {
        if (match_call(&list.at[i], signature) == MATCH) {
            return true;
        }
    }
    return false;
}

static void add_signatures(types all, signatures *found)
{
    for (size_t i = 0; i < all.count; i++) {
        struct signature signature;
        if (signature_of_pointer(all.at[i], &signature)) {
            add_once_to(found, &signature);
        }
    }
}

/* Returns whether the type of the source is known, be it a function pointer's or not. Most loads
 * are of data and are met many times, so their nodes keep the answer. */
static bool add_types_of(struct value source, signatures *found)
{
    struct node *load = node_of(source);
    if (source.offset == 0 && load->holds != HOLDS_DATA && load->holds != HOLDS_UNKNOWN) {
        types all = {0};
        signatures own = {0};
        bool is_typed = types_of_source(known.program, source, &all);
        add_signatures(all, &own);
        add_signatures(all, found);
        load->holds = own.count ? HOLDS_FUNCTION : is_typed ? HOLDS_DATA : HOLDS_UNKNOWN;
        free(all.at);
        free(own.at);
    }
    return source.offset == 0 && load->holds != HOLDS_UNKNOWN;
}

/* The DWARF places a local variable only within its scope, as at a call that is given it. */
static uint32_t place_in_scope(struct value address)
{
    const calls *made = &node_of(address)->function->calls;
    uint32_t at = 0, nearest = UINT32_MAX;
    for (size_t i = 0; i < made->count; i++) {
        for (int reg = 0; reg < ARGUMENT_REGISTERS; reg++) {
            struct value argument = made->at[i]->arguments[reg];
            if (argument.node == address.node && address.offset - argument.offset < nearest) {
                nearest = address.offset - argument.offset;
                at = made->at[i]->at;
            }
        }
    }
    return at;
}

/* `at` is an instruction that uses the address, or 0. */
static void add_types_used_at(struct value address, uint32_t at, signatures *found)
{
    struct value word = word_at(address);
    if (is_kind(address, NODE_FRAME)) {
        node_of(word)->at =
            function_holds(node_of(address)->function, at) ? at : place_in_scope(address);
    }
    add_types_of(word, found);
}

static void add_types_at(struct value address, signatures *found)
{
    add_types_used_at(address, 0, found);
}

static bool has_value(values list, size_t among_first, struct value value)
{
    for (size_t i = 0; i < among_first; i++) {
        if (same_value(list.at[i], value)) {
            return true;
        }
    }
    return false;
}

/* Whether a pointer on the way to `address` says nothing of what it leads to. What keel's own code
 * hands out is fresh memory, or has the type that it was given. */
static bool is_blind_way(struct value address)
{
    enum { MOST_POINTERS = 1000 };
    values pointers = {0};
    bool is_blind = false;
    find_sources(address, false, &pointers);
    for (size_t i = 0; i < pointers.count && !is_blind; i++) {
        const struct node *node = node_of(pointers.at[i]);
        if ((node->kind == NODE_LOAD || node->kind == NODE_ENTRY) &&
            !has_value(pointers, i, pointers.at[i]) && !is_keels_code(known.program, node->at)) {
            is_blind = i > MOST_POINTERS || !is_declared_way(known.program, pointers.at[i]);
            if (node->kind == NODE_LOAD) {
                find_sources(node->a, false, &pointers);
            }
        }
    }
    free(pointers.at);
    return is_blind;
}

/* Nothing casts the C++ library's own pointers. */
static bool may_be_cast(signatures types)
{
    return types.count > 1 || (types.count && !is_library_signature(&types.at[0]));
}

bool is_read_blindly(struct value source)
{
    signatures seen = {0};
    bool is_blind = is_kind(source, NODE_LOAD) && add_types_of(source, &seen) &&
                    may_be_cast(seen) && is_blind_way(node_of(source)->a);
    free(seen.at);
    return is_blind;
}

void add_source_types(values sources, signatures *found)
{
    values bases = {0};
    for (size_t i = 0; i < sources.count; i++) {
        if (is_kind(sources.at[i], NODE_LOAD)) {
            add_types_of(sources.at[i], found);
            find_sources(node_of(sources.at[i])->a, false, &bases);
        }
    }
    /* The struct that a pointer was cast from may declare the member otherwise. */
    for (size_t i = 0; i < bases.count; i++) {
        add_types_at(bases.at[i], found);
    }
    free(bases.at);
}

/* A union's word has several types, and there is no cast if the value has one of them. */
static void convert(struct conversion conversion, signatures to)
{
    if (conversion.function) {
        conversion.function->is_kept |= to.count > 0;
    }
    for (size_t i = 0; i < (to.count ? to.count : 1) && !is_among(to, &conversion.from); i++) {
        conversion.to = to.count ? to.at[i] : untyped;
        bool is_new = true;
        for (size_t k = 0; k < known.conversions.count && is_new; k++) {
            is_new = memcmp(&known.conversions.at[k], &conversion, sizeof conversion) != 0;
        }
        if (is_new) {
            APPEND(known.conversions, conversion);
        }
    }
}

static void convert_each(signatures from, signatures to)
{
    for (size_t i = 0; i < from.count; i++) {
        convert((struct conversion){.from = from.at[i]}, to);
    }
}

static void take_unknown_values(signatures types)
{
    for (size_t i = 0; i < types.count; i++) {
        add_once_to(&known.unchecked, &types.at[i]);
    }
}

/* Whether two views of one word both see a function pointer, and yet agree on no type. */
static bool disagree(signatures one, signatures other)
{
    for (size_t i = 0; i < one.count; i++) {
        if (is_among(other, &one.at[i])) {
            return false;
        }
    }
    return one.count && other.count;
}

/* The pointer that leads to a word may have been cast, so the word may be declared otherwise. */
static void examine_way_to(struct value word, bool is_written)
{
    signatures seen = {0}, declared = {0};
    values bases = {0};
    add_types_of(word, &seen);
    find_sources(node_of(word)->a, false, &bases);
    for (size_t i = 0; i < bases.count; i++) {
        declared.count = 0;
        add_types_at(bases.at[i], &declared);
        if (disagree(seen, declared)) {
            take_unknown_values(is_written ? declared : seen);
        }
    }
    free(bases.at);
    free(seen.at);
    free(declared.at);
}

/* A pointer to `pointee` is stored, and may serve to read or to write. A constant that seems to be
 * of another type may only be where a loop over an array ends. */
static void examine_pointer_to(struct handover stored, values sources, Dwarf_Die pointee)
{
    /* What is done through a local variable is traced back through it. */
    const struct node *place = node_of(stored.place);
    bool is_local = is_kind(settled(place->a), NODE_FRAME) &&
                    has_scalar_at(known.program, place->at, settled(place->a).offset);
    for (size_t member = 0; member < known.members.count; member++) {
        uint32_t offset = known.members.at[member];
        signatures from = {0}, to = {0};
        types members = {0};
        types_within(known.program, pointee, offset, 0, &members);
        add_signatures(members, &to);
        for (size_t i = 0; i < sources.count && to.count; i++) {
            from.count = 0;
            add_types_at(plus(sources.at[i], offset), &from);
            if (!is_constant(sources.at[i])) {
                convert_each(from, to);
            } else if (from.count && !is_among(to, &from.at[0])) {
                take_unknown_values(to);
            }
            if (disagree(from, to)) {
                take_unknown_values(from);
            }
        }
        if (!is_local && may_be_cast(to) && is_blind_way(plus(stored.value, offset))) {
            take_unknown_values(to);
            convert_each(to, (signatures){0});
        }
        free(members.at);
        free(from.at);
        free(to.at);
    }
}

static bool stays_in_object(struct value pointer, uint32_t offset)
{
    return !is_constant(pointer) || object_around(known.program, pointer.offset) ==
                                        object_around(known.program, pointer.offset + offset);
}

/* `to` is unknown if it is a constant 0. */
static void examine_copy(struct value to, struct value from, uint32_t size, uint32_t at)
{
    values sources = {0};
    find_sources(from, false, &sources);
    for (size_t k = 0; k < known.members.count && known.members.at[k] < size; k++) {
        uint32_t offset = known.members.at[k];
        signatures read = {0}, written = {0};
        for (size_t i = 0; i < sources.count; i++) {
            if (stays_in_object(sources.at[i], offset)) {
                add_types_used_at(plus(sources.at[i], offset), at, &read);
            }
        }
        if (read.count && !same_value(to, constant(0))) {
            add_types_at(plus(to, offset), &written);
        }
        convert_each(read, written);
        free(read.at);
        free(written.at);
    }
    free(sources.at);
}

/* Bytes or words that are copied as numbers may be those of function pointers, which can then go
 * anywhere. A loop may copy the rest of the object. */
static void examine_plain_copy(struct node *load)
{
    if (load->is_copied || is_keels_code(known.program, load->at)) {
        return;
    }
    load->is_copied = true;
    origins places = {0};
    const struct node *sum = node_of(settled(load->a));
    bool repeats = !find_origins(load->a, NULL, NULL, &places) || sum->kind == NODE_SUM;
    for (size_t i = 0; i < places.count; i++) {
        repeats |= places.at[i].stride && places.at[i].stride <= 4U * ARGUMENT_REGISTERS;
    }
    examine_copy(constant(0), load->a, repeats ? UINT32_MAX : 1, load->at);
    /* Either part of a sum may be the pointer. */
    if (sum->kind == NODE_SUM) {
        examine_copy(constant(0), plus(sum->b, settled(load->a).offset), UINT32_MAX, load->at);
    }
    free(places.at);
}

static void examine_copies(void)
{
    calls copies = calls_that_copy(known.program);
    for (size_t i = 0; i < copies.count; i++) {
        const struct value *given = copies.at[i]->arguments;
        examine_copy(given[0], given[1], is_constant(given[2]) ? given[2].offset : UINT32_MAX, 0);
    }
    values sources = {0};
    for (size_t i = 0; i < known.program->pieces.count; i++) {
        sources.count = 0;
        find_sources(known.program->pieces.at[i], true, &sources);
        for (size_t k = 0; k < sources.count; k++) {
            if (is_kind(sources.at[k], NODE_LOAD) && sources.at[k].offset == 0) {
                examine_plain_copy(node_of(sources.at[k]));
            }
        }
    }
    free(copies.at);
    free(sources.at);
}

/* Lists of exit handlers keep destructors and others under one type, and facts say who calls them.
 */
static bool is_kept_apart(const struct signature *own, struct value place, signatures to)
{
    return to.count && !is_among(to, own) &&
           (is_member_signature(own) || is_keels_code(known.program, node_of(place)->at));
}

static void examine(struct value value, struct value place)
{
    values sources = {0};
    signatures from = {0}, to = {0};
    types kept = {0};
    if (is_kind(place, NODE_LOAD)) {
        types_of_source(known.program, place, &kept);
    }
    add_signatures(kept, &to);
    if (to.count) {
        examine_way_to(place, true);
    }
    bool is_blind = may_be_cast(to) && is_blind_way(node_of(place)->a);
    enum change change = find_sources(value, true, &sources);
    if (change != UNCHANGED && to.count && !is_keels_code(known.program, node_of(place)->at)) {
        take_unknown_values(to);
        /* A union, or a slot that locals share, may be given a number as such. */
        if (change == SHIFTED && !kept.at[0].in_union &&
            !is_kind(settled(node_of(place)->a), NODE_FRAME)) {
            add_once_to(&known.summed, &to.at[0]);
        }
    }
    for (size_t i = 0; i < sources.count; i++) {
        struct function *function = function_of(known.program, sources.at[i]);
        if (function) {
            struct conversion conversion = {.from = untyped, .function = function};
            signature_of_function(known.program, function, &conversion.from);
            convert(conversion, is_kept_apart(&conversion.from, place, to) ? (signatures){0} : to);
            if (is_blind) {
                convert(conversion, (signatures){0});
            }
            APPEND(function->places, place);
        } else if (is_kind(sources.at[i], NODE_LOAD) && !add_types_of(sources.at[i], &from)) {
            take_unknown_values(to);
            if (sources.at[i].offset == 0) {
                examine_plain_copy(node_of(sources.at[i]));
            }
        } else if (node_of(sources.at[i])->holds == HOLDS_FUNCTION) {
            examine_way_to(sources.at[i], false);
            if (to.count && is_read_blindly(sources.at[i])) {
                take_unknown_values(to);
            }
        }
    }
    convert_each(from, to);
    if (is_blind) {
        convert_each(from, (signatures){0});
    }
    Dwarf_Die pointee;
    if (kept.count && !kept.at[0].is_vptr && type_of(&kept.at[0].die, &pointee) &&
        (is_class(&pointee) || is_pointer(&pointee))) {
        examine_pointer_to((struct handover){value, place}, sources, pointee);
    }
    free(kept.at);
    free(sources.at);
    free(from.at);
    free(to.at);
}

/* Every near word is among them, for arrays and for pointers into the middle of a struct. */
static offsets find_members(struct program *program)
{
    enum { NEAR = 128 };
    offsets all = {0};
    dies classes = all_classes(program);
    for (uint32_t offset = 0; offset < NEAR; offset += 4) {
        APPEND(all, offset);
    }
    for (size_t i = 0; i < classes.count; i++) {
        add_callback_offsets(program, classes.at[i], &all);
    }
    free(classes.at);
    SORT_BY_ADDRESS(all);
    size_t count = 1;
    for (size_t i = 1; i < all.count; i++) {
        if (all.at[i] != all.at[count - 1]) {
            all.at[count++] = all.at[i];
        }
    }
    all.count = count;
    return all;
}

void find_conversions(struct program *program)
{
    known.program = program;
    known.members = find_members(program);
    for (size_t i = 0; i < program->handovers.count; i++) {
        struct handover handover = program->handovers.at[i];
        if (!is_constant(handover.value) || section_around(program, handover.value.offset)) {
            examine(handover.value, handover.place);
        }
    }
    for (size_t i = 0; i < program->pointers.count; i++) {
        const struct pointer *pointer = &program->pointers.at[i];
        const struct object *holder = object_around(program, pointer->address);
        if (holder ? holder->kind == OBJECT_PLAIN : !pointer->literal) {
            examine(literal(pointer->value), word_at(constant(pointer->address)));
        }
    }
    examine_copies();
}

/* The types from which casts lead to `type`, and that type itself. */
static signatures types_leading_to(const struct signature *type)
{
    signatures all = {0};
    APPEND(all, *type);
    for (size_t before = 0; before != all.count;) {
        before = all.count;
        for (size_t i = 0; i < known.conversions.count; i++) {
            const struct conversion *conversion = &known.conversions.at[i];
            if (!conversion->function && is_among(all, &conversion->to)) {
                add_once_to(&all, &conversion->from);
            }
        }
    }
    return all;
}

functions functions_kept_as(const struct signature *type)
{
    struct program *program = known.program;
    signatures kept = types_leading_to(type);
    functions found = {0};
    for (size_t i = 0; i < program->functions.count; i++) {
        struct function *function = &program->functions.at[i];
        struct signature own;
        if (may_be_called(function) &&
            (!signature_of_function(program, function, &own) || is_among(kept, &own))) {
            APPEND(found, function);
        }
    }
    for (size_t i = 0; i < known.conversions.count; i++) {
        struct function *function = known.conversions.at[i].function;
        if (function && may_be_called(function) && is_among(kept, &known.conversions.at[i].to)) {
            add_function_once(&found, function);
        }
    }
    free(kept.at);
    return found;
}

functions lost_functions(void)
{
    return functions_kept_as(&untyped);
}

static bool any_leads_to(signatures list, const struct signature *type)
{
    signatures kept = types_leading_to(type);
    bool leads = false;
    for (size_t i = 0; i < list.count; i++) {
        leads |= is_among(kept, &list.at[i]);
    }
    free(kept.at);
    return leads;
}

bool takes_unknown_values(const struct signature *type)
{
    return any_leads_to(known.unchecked, type);
}

bool takes_sums(const struct signature *type)
{
    return known.summed.count && any_leads_to(known.summed, type);
}
