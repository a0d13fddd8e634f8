/* Finds the stacks, their sizes and what runs on each. */
#include "check/stacks/stacks.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    uint32_t mode;
} modes[] = {{"main", MODE_SYSTEM}, {"irq", MODE_IRQ},   {"fiq", MODE_FIQ},
             {"svc", MODE_SVC},     {"abt", MODE_ABORT}, {"und", MODE_UNDEFINED}};

static bool size_between(const struct image *image, const char *bottom, const char *top,
                         struct stack *stack)
{
    const struct symbol *low = image_symbol(image, bottom), *high = image_symbol(image, top);
    if (low && high && low->value <= high->value) {
        stack->top = high->value;
        stack->size = high->value - low->value;
        stack->has_size = true;
    }
    return stack->has_size;
}

/* Without a stated bottom, a stack ends at the heap's limit or else at the data below it. */
static void size_by_room(const struct program *program, struct stack *stack)
{
    static const char *const sizes[] = {"_Min_Stack_Size", "__stack_size"};
    for (size_t i = 0; i < COUNT(sizes) && !stack->has_size; i++) {
        const struct symbol *size = image_symbol(program->image, sizes[i]);
        stack->has_size = size && size->value;
        stack->size = size ? size->value : 0;
    }
    const struct object *array = object_around(program, stack->top - 1);
    const struct symbol *limit = image_symbol(program->image, "__ram_end");
    size_t below = COUNT_UP_TO(program->extents, stack->top - 1);
    if (stack->has_size || !stack->top || !below) {
        return;
    }
    const struct section *section = program->extents.at[below - 1].section;
    uint32_t bottom = section->address + section->size;
    if (array || bottom >= stack->top) {
        bottom = array ? array->address : section->address;
    } else if (limit && limit->value > bottom && limit->value < stack->top) {
        bottom = limit->value;
    }
    stack->size = stack->top - bottom;
    stack->has_size = program->extents.at[below - 1].is_ram;
}

static void find_stacks(const struct program *program, stacks *all)
{
    struct stack main = {.name = "main", .option = "--stack", .has_interrupts = true};
    if (program->vectors.kind == VECTORS_CORTEX_M) {
        read_memory(program, program->vectors.address, 4, &main.top);
    }
    if (!size_between(program->image, "__stack_bottom", "__stack_top", &main) &&
        !size_between(program->image, "__StackLimit", "__StackTop", &main)) {
        size_by_room(program, &main);
    }
    APPEND(*all, main);
    for (size_t i = 1; i < COUNT(modes) && program->vectors.kind == VECTORS_ARM7; i++) {
        struct stack stack = {.name = modes[i].name, .option = text("--%s-stack", modes[i].name)};
        size_between(program->image, text("__%s_stack_bottom", stack.name),
                     text("__%s_stack_top", stack.name), &stack);
        APPEND(*all, stack);
    }
}

struct stack *stack_of_mode(stacks all, uint32_t mode)
{
    for (size_t i = 1; i < COUNT(modes) && i < all.count; i++) {
        if (modes[i].mode == mode && all.at[i].option) {
            return &all.at[i];
        }
    }
    return &all.at[0];
}

struct entry_point *add_entry(struct stack *stack, const struct function *function, enum role role,
                              uint32_t frame)
{
    for (size_t i = 0; i < stack->entries.count; i++) {
        if (stack->entries.at[i].function == function) {
            stack->entries.at[i].vectors++;
            return &stack->entries.at[i];
        }
    }
    APPEND(stack->entries, (struct entry_point){function, role, frame, 1, 0});
    return &stack->entries.at[stack->entries.count - 1];
}

static struct stack *stack_at(const struct program *program, stacks *all,
                              const struct function *sequel)
{
    struct stack *main = &all->at[0];
    if (!main->top && !main->has_size) {
        main->top = sequel->stack;
        size_by_room(program, main);
    }
    for (size_t i = 0; i < all->count; i++) {
        if (all->at[i].top == sequel->stack) {
            return &all->at[i];
        }
    }
    struct stack stack = {.name = text("0x%x", sequel->stack), .top = sequel->stack};
    const struct object *array = object_around(program, stack.top - 1);
    if (main->top - stack.top < main->size) {
        stack.size = main->size - (main->top - stack.top);
        stack.has_size = true;
    } else if (array) {
        stack.name = array->name ? array->name : array->symbol;
        stack.size = stack.top - array->address;
        stack.has_size = true;
    }
    stack.is_reserve = sequel->facts.reports_failure;
    stack.name = stack.is_reserve ? "panic" : stack.name;
    stack.has_interrupts = !stack.is_reserve && program->vectors.kind == VECTORS_CORTEX_M;
    APPEND(*all, stack);
    return &all->at[all->count - 1];
}

static bool uses_stack(const struct function *function)
{
    return function->depth->bytes || !function->depth->bounded || function->calls.count;
}

static void add_sequels(const struct program *program, stacks *all, functions reached)
{
    for (size_t i = 0; i < reached.count; i++) {
        const struct function *sequel = reached.at[i];
        if (sequel->kind == FUNCTION_AT_ADDRESS && uses_stack(sequel)) {
            add_entry(stack_at(program, all, sequel), sequel, ROLE_BASE, 0);
        } else if (sequel->kind == FUNCTION_IN_MODE && uses_stack(sequel)) {
            add_entry(stack_of_mode(*all, sequel->stack), sequel, ROLE_FINAL, 0);
        }
    }
}

/* FreeRTOS's ARM7 ports start in Supervisor mode, and never come back. */
static bool starts_scheduler(const struct program *program, const struct function *sequel)
{
    const struct instruction *next =
        instruction_after(program, instruction_at(program, sequel->address));
    const struct function *target =
        next && is_direct(next) ? function_at(program, next->immediate) : NULL;
    return target && strstr(target->symbol, "xPortStartScheduler");
}

/* Nothing shows how much of the other stack is in use, or how often this may happen at once. */
static void forbid_switches(const struct program *program)
{
    for (size_t i = 0; i < program->functions.count; i++) {
        struct function *function = &program->functions.at[i];
        for (size_t k = 0; k < function->sequels.count; k++) {
            struct function *sequel = function->sequels.at[k];
            bool unknown = sequel->kind == FUNCTION_UNKNOWN_STACK ||
                           (sequel->kind == FUNCTION_IN_MODE && function->returns &&
                            !starts_scheduler(program, sequel));
            if (unknown && (sequel->frame || sequel->calls.count)) {
                add_obstacle(function, OBSTACLE_STACK_SWITCH, sequel->address);
            }
        }
    }
}

static void add_tasks(const struct program *program, facts stated, const struct tasks *tasks,
                      stacks *all)
{
    for (size_t i = 0; i < tasks->all.count; i++) {
        const struct task *task = &tasks->all.at[i];
        struct stack stack = {
            .name = task->name, .task = task, .size = task->size, .has_size = task->has_size};
        for (size_t k = 0; k < task->entries.count; k++) {
            add_entry(&stack, task->entries.at[k], ROLE_BASE,
                      exception_frame(program) + task_overhead(program, stated, task));
        }
        APPEND(*all, stack);
    }
}

static void move_panics_off_tasks(stacks all, size_t first_task, functions reached)
{
    for (size_t i = first_task; i < all.count; i++) {
        for (size_t k = 0; k < all.at[i].entries.count; k++) {
            struct entry_point *entry = &all.at[i].entries.at[k];
            entry->function = entry->function->depth->as_task;
        }
    }
    for (size_t i = 0; i < reached.count && first_task < all.count; i++) {
        if (reached.at[i]->facts.leaves_task && reached.at[i]->callers.count) {
            add_entry(&all.at[0], reached.at[i], ROLE_FINAL, 0);
        }
    }
}

static functions find_roots(const stacks *all)
{
    functions roots = {0};
    for (size_t i = 0; i < all->count; i++) {
        for (size_t k = 0; k < all->at[i].entries.count; k++) {
            APPEND(roots, (struct function *)all->at[i].entries.at[k].function);
        }
    }
    return roots;
}

/* The core saves 8 words, or 26 with the FPU's state, and may add one to align the stack. Any code
 * may run before an interrupt, so one floating-point instruction is enough. */
uint32_t exception_frame(const struct program *program)
{
    enum { BASIC_FRAME = 36, FPU_FRAME = 108 };
    return program->vectors.kind == VECTORS_ARM7 ? 0 : uses_fpu(program) ? FPU_FRAME : BASIC_FRAME;
}

/* An entry that only sets up a stack is shown by its sequel, and an unused stack not at all. */
static void drop_idle(stacks *all)
{
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++) {
        struct stack stack = all->at[i];
        stack.entries.count = 0;
        for (size_t k = 0; k < all->at[i].entries.count; k++) {
            const struct depth *depth = stack.entries.at[k].function->depth;
            const struct function *function = stack.entries.at[k].function;
            if (depth->bytes || stack.entries.at[k].frame || !depth->bounded ||
                function->kind != FUNCTION_CODE) {
                stack.entries.at[stack.entries.count++] = stack.entries.at[k];
            }
        }
        if (i == 0 || stack.entries.count) {
            all->at[kept++] = stack;
        }
    }
    all->count = kept;
}

stacks check_stacks(struct program *program, facts stated, const struct tasks *tasks,
                    struct verdict *verdict)
{
    if (!reset_function(program)) {
        die("%s: neither a vector table nor the entry point leads to code", program->image->path);
    }
    if (program->vectors.kind == VECTORS_NONE) {
        APPEND(verdict->findings,
               (struct finding){"no-vectors",
                                "no vector table can be found, so the handlers are not counted",
                                "put it in the output section .isr_vector"});
    }
    stacks all = {0};
    find_stacks(program, &all);
    add_entry(&all.at[0], reset_function(program), ROLE_BASE, 0);
    add_handlers(program, all, verdict);
    size_t first_task = all.count;
    add_tasks(program, stated, tasks, &all);
    forbid_switches(program);
    functions roots = find_roots(&all);
    struct graph graph = measure_depths(roots);
    free(roots.at);
    move_panics_off_tasks(all, first_task, graph.reached);
    add_sequels(program, &all, graph.reached);
    drop_idle(&all);

    judge_stacks(program, stated, all, verdict);
    report_obstacles(program, &graph, verdict);
    return all;
}
