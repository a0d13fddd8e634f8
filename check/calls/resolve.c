/* Resolves each indirect call by the best evidence that there is for it: data flow, a fact, the
 * class and slot, the type, and failing those every function whose address is taken. */
#include <stdlib.h>

#include "check/calls/conversions.h"
#include "check/calls/flow.h"
#include "check/calls/sources.h"
#include "check/calls/target_sets.h"
#include "check/calls/vtables.h"
#include "check/code/machine.h"
#include "check/stages.h"
#include "check/types/value_types.h"

/* One indirect call being resolved. */
struct resolver {
    struct program *program;
    struct call *call;
    bool through_member;
    bool is_doubted; /* the target may not have the type that it is declared with */
    bool is_sum;
};

/* Returns whether the evidence admits any function. */
static bool admit(struct resolver *resolver, struct evidence evidence, Dwarf_Die *class)
{
    struct function *choice = choice_for(resolver->program, evidence, class);
    link_call(resolver->call->callee, choice);
    return choice->calls.count > 0;
}

static bool admit_by_type(struct resolver *resolver, types found)
{
    bool any = false;
    for (size_t i = 0; i < found.count; i++) {
        struct evidence evidence = {.kind = resolver->is_doubted ? BY_DOUBTED_TYPE : BY_TYPE};
        if (signature_of_pointer(found.at[i], &evidence.signature)) {
            resolver->is_sum |= takes_sums(&evidence.signature);
            admit(resolver, evidence, NULL);
            any = true;
            /* A pointer to a member may name a virtual function instead. */
            if (is_member_signature(&evidence.signature)) {
                evidence.kind = BY_SLOT_AND_TYPE;
                evidence.offset = ANY_SLOT;
                Dwarf_Die class;
                admit(resolver, evidence, class_of_method(found.at[i], &class) ? &class : NULL);
                resolver->through_member = true;
            }
        }
    }
    return any;
}

static bool admit_by_class(struct resolver *resolver, const struct node *load)
{
    types found = {0};
    bool known = types_of_value(resolver->program, (struct value){load->a.node, 0}, &found);
    for (size_t i = 0; i < found.count; i++) {
        known &= found.at[i].is_vptr;
    }
    for (size_t i = 0; known && i < found.count; i++) {
        admit(resolver, (struct evidence){.kind = BY_SLOT, .offset = (int32_t)load->a.offset},
              &found.at[i].die);
        resolver->call->class_name = dwarf_diename(&found.at[i].die);
    }
    free(found.at);
    return known;
}

/* Without types, the shape of the address still shows which slots a load could be from. */
static bool admit_slots_by_shape(struct resolver *resolver, const struct node *load)
{
    origins places = {0};
    bool any = false, complete = find_origins(load->a, NULL, NULL, &places);
    for (size_t i = 0; i < places.count; i++) {
        struct origin place = places.at[i];
        const struct object *table =
            is_constant(place.value) ? object_around(resolver->program, place.value.offset) : NULL;
        bool is_vtable = table && table->kind == OBJECT_VTABLE;
        if ((is_constant(place.value) && !is_vtable) || place.stride) {
            continue;
        }
        /* A slot in the frame may be where the compiler has put aside a virtual function. */
        bool any_slot = !complete || is_vtable || is_kind(place.value, NODE_SUM) ||
                        is_kind(place.value, NODE_FRAME);
        int32_t offset = any_slot ? ANY_SLOT : (int32_t)place.value.offset;
        any |= admit(resolver, (struct evidence){.kind = BY_SLOT, .offset = offset}, NULL);
    }
    free(places.at);
    return any;
}

/* As in static_cast<Task *>(context)->run(), where there is DWARF but no variable has the type. */
static struct evidence evidence_of_shape(const struct resolver *resolver, const struct node *node)
{
    enum { LARGEST_OFFSET = 1024 };
    const struct function *around = function_around(resolver->program, resolver->call->at);
    const struct node *first = node_of(node->a);
    if (node->kind != NODE_LOAD || first->kind != NODE_LOAD || is_constant(first->a) ||
        is_kind(first->a, NODE_FRAME) || first->a.offset > LARGEST_OFFSET || !around ||
        !is_compiled(resolver->program, around)) {
        return (struct evidence){.kind = BY_NOTHING};
    }
    return (struct evidence){.kind = BY_MEMBER,
                             .offset = (int32_t)node->a.offset,
                             .first_offset = (int32_t)first->a.offset};
}

static void guess(struct resolver *resolver, const struct node *node)
{
    struct call *call = resolver->call;
    bool any = admit(resolver, evidence_of_shape(resolver, node), NULL);
    if (node->kind == NODE_LOAD) {
        any |= admit_slots_by_shape(resolver, node);
    } else if (node->kind != NODE_ENTRY && node->kind != NODE_RESULT) {
        any |= admit(resolver, (struct evidence){.kind = BY_SLOT, .offset = ANY_SLOT}, NULL);
    }
    call->guessed = true;
    if (!any) {
        add_obstacle(call->caller, OBSTACLE_TARGET, call->at);
    }
}

static bool is_arithmetic(struct origin origin)
{
    const struct node *node = node_of(origin.value);
    return origin.stride || (origin.value.offset && !is_constant(origin.value)) ||
           (node->kind >= NODE_SUM && node->kind <= NODE_COMPUTED);
}

/* Returns false if nothing is known of the origin's type. */
static bool admit_origin(struct resolver *resolver, struct origin origin)
{
    const struct node *node = node_of(origin.value);
    functions exact = {0};
    bool is_exact = functions_by_flow(resolver->program, origin.value, &exact) == EXACT &&
                    !origin.doubtful && !origin.stride;
    if (is_exact) {
        add_targets(resolver->call->callee, exact);
        return true;
    }
    free(exact.at);
    /* Whatever has taken its place in the slot has its type. */
    struct evidence alike = {.kind = BY_TYPE};
    const struct function *held =
        is_constant(origin.value) ? function_at(resolver->program, origin.value.offset) : NULL;
    if (held && !origin.stride &&
        signature_of_function(resolver->program, held, &alike.signature)) {
        admit(resolver, alike, NULL);
        return true;
    }
    if (is_arithmetic(origin)) {
        add_obstacle(resolver->call->caller, OBSTACLE_TARGET, resolver->call->at);
        return true;
    }
    types found = {0};
    bool typed =
        (node->kind == NODE_LOAD && admit_by_class(resolver, node)) ||
        (types_of_value(resolver->program, origin.value, &found) && admit_by_type(resolver, found));
    free(found.at);
    return typed;
}

/* The pointer may have been cast since it was read. */
static void admit_by_source(struct resolver *resolver, values sources)
{
    signatures kept = {0};
    functions named = {0};
    for (size_t i = 0; i < sources.count; i++) {
        add_function_once(&named, function_of(resolver->program, sources.at[i]));
    }
    add_targets(resolver->call->callee, named);
    add_source_types(sources, &kept);
    for (size_t i = 0; i < kept.count; i++) {
        admit(resolver, (struct evidence){.kind = BY_TYPE, .signature = kept.at[i]}, NULL);
    }
    free(kept.at);
}

static void admit_inexact(struct resolver *resolver)
{
    const struct call *call = resolver->call;
    struct program *program = resolver->program;

    types declared = {0};
    bool is_declared =
        types_in_register(program, call->at, call->target_register, &declared) ||
        (is_kind(call->target, NODE_RELOAD) && types_of_value(program, call->target, &declared));
    if (is_declared && admit_by_type(resolver, declared)) {
        free(declared.at);
        return;
    }
    free(declared.at);
    origins each = {0};
    if (!find_origins(call->target, NULL, NULL, &each)) {
        APPEND(each, (struct origin){.value = {NODE_CLOBBERED, 0}});
    }
    size_t untyped = 0;
    for (size_t i = 0; i < each.count; i++) {
        if (!admit_origin(resolver, each.at[i])) {
            each.at[untyped++] = each.at[i];
        }
    }
    for (size_t i = 0; i < untyped; i++) {
        const struct node *node = node_of(each.at[i].value);
        if (!(resolver->through_member && node->kind == NODE_LOAD && is_kind(node->a, NODE_SUM))) {
            guess(resolver, node);
        }
    }
    free(each.at);
}

static void admit_by_evidence(struct resolver *resolver)
{
    const struct call *call = resolver->call;
    values sources = {0};
    enum change change = find_sources(call->target, false, &sources);
    resolver->is_doubted = change != UNCHANGED;
    resolver->is_sum = change == SHIFTED;
    for (size_t i = 0; i < sources.count && !resolver->is_doubted; i++) {
        resolver->is_doubted = is_read_blindly(sources.at[i]);
    }
    admit_inexact(resolver);
    admit_by_source(resolver, sources);
    if (resolver->is_sum && !is_keels_code(resolver->program, call->at)) {
        add_obstacle(call->caller, OBSTACLE_TARGET, call->at);
    }
    free(sources.at);
}

static void resolve(struct resolver *resolver)
{
    struct call *call = resolver->call;
    const struct function_facts *facts = &call->caller->facts;
    functions targets = {0};
    enum certainty certainty = functions_by_flow(resolver->program, call->target, &targets);
    call->callee = new_choice();
    APPEND(call->callee->reached_from, call->caller);
    if (certainty != EXACT && facts->targets) {
        link_call(call->callee, facts->targets);
        if (facts->targets_are_partial) {
            admit(resolver, (struct evidence){.kind = BY_NOTHING}, NULL);
        }
        free(targets.at);
        return;
    }
    /* What flow has found may have been cast, and so counts whatever its type. */
    add_targets(call->callee, targets);
    if (certainty == FOREIGN || (certainty == INEXACT && call->irregular)) {
        add_obstacle(call->caller, OBSTACLE_TARGET, call->at);
    } else if (certainty == INEXACT) {
        admit_by_evidence(resolver);
    }
}

void resolve_targets(struct program *program)
{
    find_conversions(program);
    for (size_t i = 0; i < program->parts.count; i++) {
        const struct function *function = program->parts.at[i];
        for (size_t k = 0; k < function->calls.count; k++) {
            if (function->calls.at[k]->indirect) {
                resolve(&(struct resolver){.program = program, .call = function->calls.at[k]});
            }
        }
    }
    finish_choices(program);
}
