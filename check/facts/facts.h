/* What the image cannot show, from the user's file and from KEEL_STACK_FACT in the sources.
 * docs/keel-check.md gives the grammar. Three more facts are only for keel's own sources:
 *   panic FUNCTION         The function reports a failure.
 *   module FUNCTION BYTES  The function enters a module after pushing that much.
 *   reserve SYMBOL BYTES   Each task loses that much and the symbol's value. If SYMBOL is `guard`,
 *                          it loses a guard of at most that size. */
#pragma once

#include "check/image/program.h"
#include "check/report/findings.h"

struct fact {
    const char *place; /* FILE:LINE; NULL for one in the image, where a missing name is no fault */
    enum fact_kind {
        FACT_PRIORITY,
        FACT_RECURSION,
        FACT_CALLS,
        FACT_ALLOCA,
        FACT_USES,
        FACT_TASK,
        FACT_STACK,
        FACT_PANIC,
        FACT_MODULE,
        FACT_ALLOW,
        FACT_NESTING,
        FACT_RESERVE,
    } kind;
    const char *subject;
    uint32_t number;
    strings rest; /* the targets of `calls`, or the caller of `recursion` */
};
typedef LIST(struct fact) facts;

/* Dies with the file, the line and the cause at a malformed fact. */
facts facts_read(const struct image *image, strings paths);

/* The last fact of that kind about that name, or NULL. */
const struct fact *facts_find(facts all, enum fact_kind kind, const char *subject);

/* Adds the finding, with the fact that would silence it, unless that fact is there. */
void report_unless_allowed(facts all, const char *allowed_as, struct finding finding,
                           struct verdict *verdict);

/* The functions that a fact is about. If there are none, the verdict says so. */
functions subjects_of(const struct program *program, const struct fact *fact,
                      struct verdict *verdict);

/* Before and after resolve_targets. The second also sets the limits that need no fact. */
void apply_target_facts(struct program *program, facts all, struct verdict *verdict);
void apply_depth_facts(struct program *program, facts all, struct verdict *verdict);
