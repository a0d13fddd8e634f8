/* The deepest stack below each function of a call graph. */
#pragma once

#include "check/image/program.h"

struct depth {
    uint64_t bytes;             /* only a lower bound, unless `bounded` */
    const struct call *deepest; /* NULL if the function's own frame is the deepest point */
    bool bounded;
    bool recurses; /* `bytes` includes recursion that a fact has limited */
    uint64_t bytes_without_panic;
    struct function *as_task; /* of a root: a copy, measured up to where a panic leaves the stack */

    /* Private to depth.c and components.c. */
    bool stacked, in_hand;
    uint32_t order, lowest, group;
    int64_t to_limited;
    const struct call *reached_by;
};

struct graph {
    functions reached;  /* all that the roots lead to, sequels too; each has its `depth` set */
    LIST(calls) cycles; /* one for each recursion that nothing limits, its last call first */
};

struct graph measure_depths(functions roots);

/* components.c: reorders `members` into strongly connected components, callees first, and gives
 * each component a new `group`. Only the calls that `follows` accepts count. */
void sort_into_components(struct function **members, size_t count,
                          bool (*follows)(const struct call *));
