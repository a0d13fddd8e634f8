/* The image's stacks, what runs on each, and whether it fits. */
#pragma once

#include "check/facts/facts.h"
#include "check/stacks/depth.h"

struct entry_point {
    const struct function *function;
    enum role {
        ROLE_BASE,   /* starts with the stack empty; only one does at a time */
        ROLE_NESTED, /* may preempt the base and handlers of other priorities */
        ROLE_FINAL,  /* the same, but it ends the program, so only one counts */
    } role;
    uint32_t frame;   /* what the core, or an RTOS, saves for it */
    uint32_t vectors; /* how many lead to it */
    uint32_t counted; /* how many times it is part of the stack's total */
};

struct stack {
    const char *name;
    const char *option; /* with which keel-config sizes it, or NULL */
    uint32_t top;
    uint64_t size, needed;
    bool has_size, bounded;
    bool is_reserve; /* only a program that has already failed uses it */
    bool has_interrupts;
    LIST(struct entry_point) entries;
};
typedef LIST(struct stack) stacks;

/* Also adds a finding for each stack that can overflow and each obstacle to a bound. */
stacks check_stacks(struct program *program, facts all, struct verdict *verdict);

/* totals.c. The first stack is the main one. */
void judge_stacks(const struct program *program, facts all, stacks each, struct verdict *verdict);

/* obstacles.c */
void report_obstacles(struct program *program, const struct graph *graph, struct verdict *verdict);
