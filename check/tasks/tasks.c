#include "check/tasks/tasks.h"

#include <string.h>

#include "check/image/names.h"
#include "check/types/signature.h"

static bool is_task(const struct tasks *tasks, const struct function *function)
{
    for (size_t i = 0; i < tasks->all.count; i++) {
        if (has_function(tasks->all.at[i].entries, function)) {
            return true;
        }
    }
    return false;
}

struct tasks find_tasks(struct program *program, facts all, struct verdict *verdict)
{
    struct tasks tasks = {0}, created = {0};
    for (const struct fact *fact = all.at; fact != all.at + all.count; fact++) {
        functions entries =
            fact->kind == FACT_TASK ? subjects_of(program, fact, verdict) : (functions){0};
        if (entries.count) {
            APPEND(tasks.all, (struct task){fact->subject, entries, fact->number, true});
        }
    }
    find_freertos_tasks(program, &created);
    for (size_t i = 0; i < created.all.count; i++) {
        if (!is_task(&tasks, created.all.at[i].entries.at[0])) {
            APPEND(tasks.all, created.all.at[i]);
        }
    }
    tasks.unresolved = created.unresolved;
    tasks.has_known_kernel = created.has_known_kernel;
    for (size_t i = 0; i < tasks.all.count; i++) {
        for (size_t k = 0; k < tasks.all.at[i].entries.count; k++) {
            set_apart(tasks.all.at[i].entries.at[k]);
        }
    }
    return tasks;
}

static const struct instruction *process_stack_setter(struct program *program)
{
    for (size_t i = 0; i < program->code.count; i++) {
        if (program->code.at[i].sets_process_stack &&
            !is_keels_code(program, program->code.at[i].address)) {
            return &program->code.at[i];
        }
    }
    return NULL;
}

static bool has_type_of_a_task(struct program *program, const struct tasks *tasks,
                               const struct function *function)
{
    struct signature own, other;
    bool is_typed = signature_of_function(program, function, &own);
    for (size_t i = 0; i < tasks->all.count; i++) {
        if (!is_typed || !signature_of_function(program, tasks->all.at[i].entries.at[0], &other) ||
            match_call(&other, &own) == MATCH) {
            return true;
        }
    }
    return false;
}

static bool states_a_task(facts all)
{
    for (size_t i = 0; i < all.count; i++) {
        if (all.at[i].kind == FACT_TASK) {
            return true;
        }
    }
    return false;
}

static void report_unknown(struct program *program, facts all, const char *what, uint32_t at,
                           struct verdict *verdict)
{
    report_unless_allowed(
        all, "process-stack",
        (struct finding){"process-stack", text("%s %s", code_place(program, at), what),
                         "state each thread and its stack with the fact 'task FUNCTION BYTES'"},
        verdict);
}

void report_missing_tasks(struct program *program, const struct tasks *tasks, facts all,
                          struct verdict *verdict)
{
    const struct instruction *setter = process_stack_setter(program);
    if (tasks->unresolved && !states_a_task(all)) {
        report_unknown(program, all, "creates a task whose function cannot be found",
                       tasks->unresolved, verdict);
    } else if (setter && !tasks->all.count) {
        report_unknown(program, all, "sets up a process stack, which has no bound", setter->address,
                       verdict);
    }
    /* Unless every creation has been followed, even a function that returns may be a task. */
    bool is_open = tasks->unresolved || (setter && !tasks->has_known_kernel);
    for (size_t i = 0; i < program->functions.count && tasks->all.count; i++) {
        const struct function *function = &program->functions.at[i];
        if (function->taken && !function->entered && !function->facts.reports_failure &&
            (is_open || !function->returns) && !is_standard_library(function) &&
            !is_keels_code(program, function->address) &&
            ((!function->has_indirect_caller && !tasks->has_known_kernel) ||
             has_type_of_a_task(program, tasks, function))) {
            const char *name = function->plain_name;
            report_unless_allowed(
                all, name,
                (struct finding){
                    "unstated-task",
                    text("%s may be a task, and its stack is not known", function->name),
                    text("state it with the fact 'task %s BYTES'", name)},
                verdict);
        }
    }
}

/* Whether it is known to be an ARMv6-M or ARMv7-M core, whose number has one digit. */
static bool is_before_armv8m(const char *core)
{
    return core && starts_with(core, "cortex-m") &&
           strspn(core + strlen("cortex-m"), "0123456789") == 1;
}

/* r4-r11, lr and CONTROL; ARMv8-M's stack limit and secure context; ARMv8.1-M's key; s16-s31. */
static uint32_t saved_context(const struct program *program)
{
    enum { ARM7 = 72, CORTEX_M = 40, ARMV8M = 8, SIGNING_KEY = 16, FPU = 64 };
    if (program->vectors.kind == VECTORS_ARM7) {
        return ARM7;
    }
    const char *core = image_fact(program->image, "core");
    bool may_sign = !core || strcmp(core, "cortex-m85") == 0 || strcmp(core, "cortex-m52") == 0;
    return CORTEX_M + (is_before_armv8m(core) ? 0U : ARMV8M) + (may_sign ? SIGNING_KEY : 0U) +
           (uses_fpu(program) ? FPU : 0U);
}

/* An MPU's region is a sixteenth of the stack, as a power of two. As much again may go to its
 * alignment, and a fault's frame lies beside it. */
static uint32_t guard_room(const struct program *program, uint32_t stack_size, uint32_t largest)
{
    enum { SMALLEST = 32, FRAME = 32, FPU_FRAME = 104 };
    const char *core = image_fact(program->image, "core"), *fpu = image_fact(program->image, "fpu");
    if (!is_before_armv8m(core) || strcmp(core, "cortex-m0") == 0) {
        return SMALLEST + 4;
    }
    uint32_t guard = SMALLEST;
    while (2 * guard <= largest && 2 * guard <= stack_size / 16) {
        guard *= 2;
    }
    return 2 * guard + (fpu && strcmp(fpu, "no") == 0 ? FRAME : FPU_FRAME);
}

uint32_t task_overhead(const struct program *program, facts all, const struct task *task)
{
    /* A kernel starts a word below the top and aligns that. FreeRTOS's check for overflow fails if
     * the lowest bytes have been written. */
    enum { LOST_AT_TOP = 8, WATCHED = 16 };
    uint32_t bytes = saved_context(program) + LOST_AT_TOP;
    bytes += image_symbol(program->image, "vApplicationStackOverflowHook") ? WATCHED : 0;
    for (const struct fact *fact = all.at; fact != all.at + all.count; fact++) {
        if (fact->kind != FACT_RESERVE || fact != facts_find(all, FACT_RESERVE, fact->subject)) {
            continue;
        }
        const struct symbol *size = image_symbol(program->image, fact->subject);
        bytes += strcmp(fact->subject, "guard") == 0 ? guard_room(program, task->size, fact->number)
                                                     : fact->number + (size ? size->value : 0);
    }
    return bytes;
}
