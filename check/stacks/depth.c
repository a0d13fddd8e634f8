/* Depths are worked out callees first. Where calls form cycles, the calls to functions whose
 * recursion a fact limits are cut, and each such function then adds its longest turn once for each
 * activation. A cycle that is left has no bound, unless it is all tail calls. */
#include "check/stacks/depth.h"

#include <stdlib.h>

/* Far above any stack, and far below where the sums could wrap. */
#define MOST_BYTES ((uint64_t)1 << 32)

enum { NO_WAY = -1 };

static enum { WITHOUT_PANICS, ON_A_TASK, WITH_PANICS } pass;

static bool counts(const struct call *call)
{
    const struct function_facts *facts = &call->callee->facts;
    return pass == WITH_PANICS ||
           !(pass == ON_A_TASK ? facts->leaves_task : facts->reports_failure);
}

static bool is_cut(const struct call *call)
{
    return call->callee->facts.recursion && call->callee->depth->in_hand;
}

static bool is_uncut(const struct call *call)
{
    return counts(call) && !is_cut(call);
}

static uint64_t capped(uint64_t bytes)
{
    return bytes < MOST_BYTES ? bytes : MOST_BYTES;
}

static bool has_obstacle(const struct function *function)
{
    for (int i = 0; i < OBSTACLES; i++) {
        if (function->obstacles[i].present) {
            return true;
        }
    }
    return false;
}

/* The shortest way round that takes `closing`. */
static calls find_cycle(const struct call *closing)
{
    functions queue = {0};
    APPEND(queue, closing->callee);
    closing->callee->depth->reached_by = closing;
    for (size_t next = 0; next < queue.count && !closing->caller->depth->reached_by; next++) {
        for (size_t i = 0; i < queue.at[next]->calls.count; i++) {
            const struct call *call = queue.at[next]->calls.at[i];
            struct depth *callee = call->callee->depth;
            if (callee->group == closing->caller->depth->group && is_uncut(call) &&
                !callee->reached_by) {
                callee->reached_by = call;
                APPEND(queue, call->callee);
            }
        }
    }
    free(queue.at);
    calls backwards = {0};
    const struct call *call = closing;
    do {
        APPEND(backwards, (struct call *)call);
        call = call->caller->depth->reached_by;
    } while (call && call != closing);
    return backwards;
}

/* The members call each other at no cost, or else without bound, so they share one result. */
static void measure_knot(struct graph *graph, struct function **members, size_t count)
{
    struct depth result = {.bounded = true, .to_limited = NO_WAY};
    const struct call *growing = NULL;
    for (size_t i = 0; i < count; i++) {
        const struct function *function = members[i];
        result.bounded &= !has_obstacle(function);
        if (function->frame > result.bytes) {
            result.bytes = function->frame;
            result.deepest = NULL;
        }
        for (size_t k = 0; k < function->calls.count; k++) {
            const struct call *call = function->calls.at[k];
            const struct depth *callee = call->callee->depth;
            int64_t onward = is_cut(call) ? 0 : callee->in_hand ? callee->to_limited : NO_WAY;
            if (!counts(call)) {
                continue;
            }
            if (!is_cut(call) && callee->group == function->depth->group) {
                growing = call->depth && !growing ? call : growing;
                continue;
            }
            if (onward != NO_WAY && call->depth + onward > result.to_limited) {
                result.to_limited = (int64_t)capped(call->depth + (uint64_t)onward);
            }
            if (!is_cut(call) && call->depth + callee->bytes > result.bytes) {
                result.bytes = capped(call->depth + callee->bytes);
                result.deepest = call;
            }
            result.bounded &= is_cut(call) || callee->bounded;
        }
    }
    for (size_t i = 0; i < count; i++) {
        struct depth *depth = members[i]->depth;
        depth->bytes = result.bytes;
        depth->deepest = result.deepest;
        depth->to_limited = result.to_limited;
        depth->bounded = result.bounded && !growing;
        depth->recurses = false;
    }
    if (growing && pass == WITH_PANICS) {
        APPEND(graph->cycles, find_cycle(growing));
    }
}

static size_t group_size(struct function **members, size_t count)
{
    size_t size = 1;
    while (size < count && members[size]->depth->group == members[0]->depth->group) {
        size++;
    }
    return size;
}

static bool is_limited(const struct function *function)
{
    return function->facts.recursion && function->depth->to_limited != NO_WAY;
}

/* Of the members that share a limit with this one, the first with the longest turn. */
static const struct function *dearest_sharer(struct function **members, size_t count,
                                             const struct function *function)
{
    const struct function *dearest = NULL;
    for (size_t i = 0; i < count && function->facts.share; i++) {
        if (is_limited(members[i]) && members[i]->facts.share == function->facts.share &&
            (!dearest || members[i]->depth->to_limited > dearest->depth->to_limited)) {
            dearest = members[i];
        }
    }
    return dearest ? dearest : function;
}

/* Every activation of a limited function but the last leads to another; the last leads out. */
static void add_turns(struct function **members, size_t count)
{
    uint64_t turns = 0;
    int64_t last = INT64_MIN;
    bool bounded = true;
    for (size_t i = 0; i < count; i++) {
        bounded &= members[i]->depth->bounded;
        if (is_limited(members[i])) {
            const struct function *dearest = dearest_sharer(members, count, members[i]);
            int64_t turn = dearest->depth->to_limited;
            int64_t instead = (int64_t)members[i]->depth->bytes - turn;
            turns += dearest == members[i] ? capped(dearest->facts.recursion * (uint64_t)turn) : 0;
            last = instead > last ? instead : last;
        }
    }
    for (size_t i = 0; i < count && last != INT64_MIN; i++) {
        struct depth *depth = members[i]->depth;
        int64_t way_in = members[i]->facts.recursion ? 0 : depth->to_limited;
        uint64_t bytes = capped((uint64_t)(way_in + (int64_t)turns + last));
        depth->recurses = bytes > depth->bytes;
        depth->bytes = depth->recurses ? bytes : depth->bytes;
        depth->bounded = bounded;
    }
}

static void measure_component(struct graph *graph, struct function **members, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        members[i]->depth->in_hand = true;
    }
    if (count > 1) {
        sort_into_components(members, count, is_uncut);
    }
    for (size_t i = 0, size; i < count; i += size) {
        size = group_size(members + i, count - i);
        measure_knot(graph, members + i, size);
    }
    add_turns(members, count);
    for (size_t i = 0; i < count; i++) {
        members[i]->depth->in_hand = false;
    }
}

static void measure(struct graph *graph)
{
    struct function **members = graph->reached.at;
    sort_into_components(members, graph->reached.count, counts);
    for (size_t i = 0, size; i < graph->reached.count; i += size) {
        size = group_size(members + i, graph->reached.count - i);
        measure_component(graph, members + i, size);
    }
}

static void reach(struct graph *graph, struct function *function)
{
    if (!function->depth) {
        function->depth = allocate(1, sizeof *function->depth);
        APPEND(graph->reached, function);
    }
}

/* The next pass overwrites the depths. */
static struct function *copy_deepest_path(struct function *first)
{
    for (struct function **next = &first; next;) {
        const struct function *original = *next;
        struct function *copy = *next = allocate(1, sizeof *copy);
        *copy = *original;
        copy->depth = allocate(1, sizeof *copy->depth);
        *copy->depth = *original->depth;
        next = NULL;
        if (original->depth->deepest) {
            struct call *call = allocate(1, sizeof *call);
            *call = *original->depth->deepest;
            call->caller = call->caller == original ? copy : call->caller;
            copy->depth->deepest = call;
            next = &call->callee;
        }
    }
    return first;
}

struct graph measure_depths(functions roots)
{
    struct graph graph = {0};
    for (size_t i = 0; i < roots.count; i++) {
        reach(&graph, roots.at[i]);
    }
    for (size_t i = 0; i < graph.reached.count; i++) {
        const struct function *function = graph.reached.at[i];
        for (size_t k = 0; k < function->calls.count; k++) {
            reach(&graph, function->calls.at[k]->callee);
        }
        for (size_t k = 0; k < function->sequels.count; k++) {
            reach(&graph, function->sequels.at[k]);
        }
    }
    pass = WITHOUT_PANICS;
    measure(&graph);
    for (size_t i = 0; i < graph.reached.count; i++) {
        graph.reached.at[i]->depth->bytes_without_panic = graph.reached.at[i]->depth->bytes;
    }
    pass = ON_A_TASK;
    measure(&graph);
    for (size_t i = 0; i < roots.count; i++) {
        roots.at[i]->depth->as_task = copy_deepest_path(roots.at[i]);
    }
    pass = WITH_PANICS;
    measure(&graph);
    return graph;
}
