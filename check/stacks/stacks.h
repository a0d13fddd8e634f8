/* The image's stacks, what runs on each, and whether it fits. */
#pragma once

#include "check/stacks/depth.h"
#include "check/tasks/tasks.h"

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
    uint32_t vectors;        /* the most that a table of its handlers has */
    const struct task *task; /* or NULL */
    uint64_t size, needed;
    bool has_size, bounded;
    bool is_reserve; /* only a program that has already failed uses it */
    bool has_interrupts;
    LIST(struct entry_point) entries;
};
typedef LIST(struct stack) stacks;

/* Also adds a finding for each stack that can overflow and each obstacle to a bound. */
stacks check_stacks(struct program *program, facts stated, const struct tasks *tasks,
                    struct verdict *verdict);

/* The rest is for the files of this folder. The first stack is the main one. */
struct stack *stack_of_mode(stacks all, uint32_t mode);
struct entry_point *add_entry(struct stack *stack, const struct function *function, enum role role,
                              uint32_t frame);
uint32_t exception_frame(const struct program *program);

/* handlers.c */
void add_handlers(struct program *program, stacks all, struct verdict *verdict);

/* totals.c */
void judge_stacks(const struct program *program, facts all, stacks each, struct verdict *verdict);

/* obstacles.c */
void report_obstacles(struct program *program, const struct graph *graph, struct verdict *verdict);
