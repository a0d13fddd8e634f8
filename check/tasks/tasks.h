/* The threads of an RTOS, each with a stack of its own. */
#pragma once

#include "check/facts/facts.h"

struct task {
    const char *name;
    functions entries; /* a fact's name may stand for several */
    uint32_t size;
    bool has_size;
};

struct tasks {
    LIST(struct task) all;
    bool has_known_kernel;
    uint32_t unresolved; /* a place that creates a task whose function is not known, or 0 */
};

/* From the facts and from the calls that create them. Before resolve_targets. */
struct tasks find_tasks(struct program *program, facts all, struct verdict *verdict);

/* After resolve_targets: reports what looks like a task and is none of these. */
void report_missing_tasks(struct program *program, const struct tasks *tasks, facts all,
                          struct verdict *verdict);

/* What a task's stack must hold beside the task's own frames and the core's exception frame. */
uint32_t task_overhead(const struct program *program, facts all, const struct task *task);

/* freertos.c */
void find_freertos_tasks(struct program *program, struct tasks *tasks);
