/* Adds up what can be on each stack at once, and holds that against its size. */
#include <stdlib.h>
#include <string.h>

#include "check/stacks/stacks.h"

enum { ARMV6M_PRIORITIES = 4, MOST_PRIORITIES = 128 };

static uint64_t cost_of(const struct entry_point *entry)
{
    return entry->function->depth->bytes + entry->frame;
}

static int by_role_then_cost(const void *left, const void *right)
{
    const struct entry_point *a = left, *b = right;
    if (a->role != b->role) {
        return a->role < b->role ? -1 : 1;
    }
    if (cost_of(a) != cost_of(b)) {
        return cost_of(a) > cost_of(b) ? -1 : 1;
    }
    return (a->function->address > b->function->address) -
           (a->function->address < b->function->address);
}

static bool has_fixed_priority(const struct program *program, const struct function *handler)
{
    return handler == function_at(program, vector_target(program, NMI_VECTOR)) ||
           handler == function_at(program, vector_target(program, HARD_FAULT_VECTOR));
}

static uint32_t priority_levels(const struct program *program, facts all, const struct stack *stack)
{
    const char *core = image_fact(program->image, "core");
    const struct fact *stated = facts_find(all, FACT_NESTING, "interrupts");
    bool is_baseline = core && (starts_with(core, "cortex-m0") || strcmp(core, "cortex-m23") == 0);
    uint32_t levels = is_baseline ? ARMV6M_PRIORITIES : MOST_PRIORITIES;
    levels = stated && stated->number < levels ? stated->number : levels;
    return stack->vectors < levels ? stack->vectors : levels;
}

static bool has_priority(const struct function *handler, uint32_t priority, size_t among_first)
{
    for (size_t i = 0; i < among_first && i < handler->facts.priorities.count; i++) {
        if (handler->facts.priorities.at[i] == priority) {
            return true;
        }
    }
    return false;
}

/* The entries before `entry` are dearer. A handler that never returns has stopped the program by
 * the time that a second of its vectors could be taken. */
static uint32_t times_on_stack(const struct stack *stack, const struct entry_point *entry)
{
    const struct function *handler = entry->function;
    if (entry->role != ROLE_NESTED) {
        return entry == stack->entries.at || entry[-1].role != entry->role;
    }
    if (!handler->facts.priorities.count) {
        return handler->returns ? entry->vectors : 1;
    }
    uint32_t times = 0;
    for (size_t i = 0; i < handler->facts.priorities.count; i++) {
        uint32_t priority = handler->facts.priorities.at[i];
        bool is_taken = has_priority(handler, priority, i);
        for (const struct entry_point *other = stack->entries.at; other != entry; other++) {
            is_taken |=
                other->role == ROLE_NESTED && has_priority(other->function, priority, SIZE_MAX);
        }
        times += !is_taken;
    }
    return times;
}

/* Returns the share of the total that is not the base's. The dearest of each kind counts. */
static uint64_t add_up(const struct program *program, facts all, struct stack *stack)
{
    uint32_t levels = priority_levels(program, all, stack);
    uint64_t nested = 0;
    stack->bounded = true;
    if (stack->entries.count) {
        qsort(stack->entries.at, stack->entries.count, sizeof *stack->entries.at,
              by_role_then_cost);
    }
    for (size_t i = 0; i < stack->entries.count; i++) {
        struct entry_point *entry = &stack->entries.at[i];
        entry->counted = times_on_stack(stack, entry);
        if (entry->role == ROLE_NESTED && !has_fixed_priority(program, entry->function)) {
            entry->counted = entry->counted < levels ? entry->counted : levels;
            levels -= entry->counted;
        }
        stack->needed += entry->counted * cost_of(entry);
        nested += entry->role == ROLE_BASE ? 0 : entry->counted * cost_of(entry);
        stack->bounded &= entry->function->depth->bounded;
    }
    return nested;
}

/* A task's guard grows with its stack. */
static uint64_t size_that_fits(const struct program *program, facts all, const struct stack *stack)
{
    if (!stack->task) {
        return stack->needed;
    }
    struct task grown = *stack->task;
    uint64_t bare = stack->needed - task_overhead(program, all, &grown), size = 0;
    for (uint64_t next = stack->needed; next > size;
         next = bare + task_overhead(program, all, &grown)) {
        size = (next + 7) & ~7ULL;
        grown.size = (uint32_t)size;
    }
    return size;
}

static const char *overflow_remedy(const struct program *program, facts all,
                                   const struct stack *stack)
{
    unsigned long long size = (size_that_fits(program, all, stack) + 7) & ~7ULL;
    size_t unranked = 0;
    for (size_t i = 0; i < stack->entries.count; i++) {
        const struct entry_point *entry = &stack->entries.at[i];
        unranked += entry->role == ROLE_NESTED && !entry->function->facts.priorities.count
                        ? entry->counted
                        : 0;
    }
    const char *startup = image_fact(program->image, "startup");
    const char *enlarge = text("give it %llu bytes", size);
    if (startup && strcmp(startup, "yes") == 0 && stack->option) {
        enlarge = text("link with %s=%llu", stack->option, size);
    }
    return text("%s, or shrink the frames on its deepest path%s", enlarge,
                unranked > 1 ? "; if handlers cannot preempt each other, say so with facts such as "
                               "'priority HANDLER 1' or 'nesting interrupts 2'"
                             : "");
}

static void judge(const struct program *program, facts all, struct stack *stack,
                  struct verdict *verdict)
{
    const struct fact *stated = facts_find(all, FACT_STACK, stack->name);
    if (stated) {
        stack->size = stated->number;
        stack->has_size = true;
    }
    if (!stack->has_size && stack->needed) {
        APPEND(verdict->findings,
               (struct finding){
                   "unknown-size",
                   text("the image does not show the size of the stack '%s'", stack->name),
                   text("state it with the fact 'stack %s BYTES'", stack->name)});
    } else if (stack->needed > stack->size && stack->is_reserve) {
        APPEND(verdict->notes,
               (struct finding){
                   "panic-reserve",
                   text("after the stack has been ruined, a panic has %llu bytes to work in and "
                        "may need %llu",
                        (unsigned long long)stack->size, (unsigned long long)stack->needed),
                   "do what matters first in keel_on_panic, since it may be cut short"});
    } else if (stack->needed > stack->size) {
        APPEND(verdict->findings,
               (struct finding){
                   "overflow",
                   text("the stack '%s' can overflow: it has %llu bytes and may need %llu",
                        stack->name, (unsigned long long)stack->size,
                        (unsigned long long)stack->needed),
                   overflow_remedy(program, all, stack)});
    }
}

void judge_stacks(const struct program *program, facts all, stacks each, struct verdict *verdict)
{
    uint64_t interrupts = add_up(program, all, &each.at[0]);
    for (size_t i = 0; i < each.count; i++) {
        if (i > 0) {
            add_up(program, all, &each.at[i]);
            each.at[i].needed += each.at[i].has_interrupts ? interrupts : 0;
        }
        judge(program, all, &each.at[i], verdict);
    }
}
