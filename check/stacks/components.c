/* Tarjan's algorithm, with a stack of its own, since a call chain may be very long. */
#include <stdlib.h>

#include "check/stacks/depth.h"

struct visit {
    struct function *function;
    size_t next_call;
};

struct search {
    LIST(struct visit) visits;
    functions open, sorted;
    uint32_t order;
};

static void enter(struct search *search, struct function *function)
{
    function->depth->order = function->depth->lowest = ++search->order;
    function->depth->stacked = true;
    APPEND(search->visits, (struct visit){function, 0});
    APPEND(search->open, function);
}

static void lower(struct depth *depth, uint32_t order)
{
    depth->lowest = order < depth->lowest ? order : depth->lowest;
}

static void leave(struct search *search, const struct function *function)
{
    static uint32_t groups;
    if (--search->visits.count) {
        lower(search->visits.at[search->visits.count - 1].function->depth, function->depth->lowest);
    }
    if (function->depth->lowest != function->depth->order) {
        return;
    }
    groups++;
    struct function *member;
    do {
        member = search->open.at[--search->open.count];
        member->depth->stacked = false;
        member->depth->group = groups;
        APPEND(search->sorted, member);
    } while (member != function);
}

void sort_into_components(struct function **members, size_t count,
                          bool (*follows)(const struct call *))
{
    struct search search = {0};
    for (size_t i = 0; i < count; i++) {
        members[i]->depth->order = 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (members[i]->depth->order == 0) {
            enter(&search, members[i]);
        }
        while (search.visits.count) {
            struct visit *visit = &search.visits.at[search.visits.count - 1];
            const struct function *function = visit->function;
            if (visit->next_call == function->calls.count) {
                leave(&search, function);
                continue;
            }
            /* A function outside `members` is finished: it has an order and is not stacked. */
            const struct call *call = function->calls.at[visit->next_call++];
            if (follows(call) && call->callee->depth->order == 0) {
                enter(&search, call->callee);
            } else if (follows(call) && call->callee->depth->stacked) {
                lower(function->depth, call->callee->depth->order);
            }
        }
    }
    for (size_t i = 0; i < search.sorted.count; i++) {
        members[i] = search.sorted.at[i];
    }
    free(search.visits.at);
    free(search.open.at);
    free(search.sorted.at);
}
