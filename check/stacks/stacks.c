/* Finds the stacks, their sizes and what runs on each. */
#include "check/stacks/stacks.h"

#include <stdlib.h>
#include <string.h>

#include "check/types/signature.h"

/* The core saves 8 words, or 26 with the FPU's state, and may add one to align the stack. An RTOS
 * also saves r4-r11 and lr, and s16-s31. */
enum { BASIC_FRAME = 36, FPU_FRAME = 108, BASIC_CONTEXT = 36, FPU_CONTEXT = 100 };
enum { ARM7_CONTEXT = 72 };
enum { CORTEX_M_CHECKSUM = 7 };

struct survey {
    struct program *program;
    facts facts;
    stacks stacks; /* the main one first, then ARM7's modes */
    uint32_t frame, context;
};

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

static void find_stacks(struct survey *survey)
{
    const struct program *program = survey->program;
    struct stack main = {.name = "main", .option = "--stack", .has_interrupts = true};
    if (program->vectors.kind == VECTORS_CORTEX_M) {
        read_memory(program, program->vectors.address, 4, &main.top);
    }
    if (!size_between(program->image, "__stack_bottom", "__stack_top", &main) &&
        !size_between(program->image, "__StackLimit", "__StackTop", &main)) {
        size_by_room(program, &main);
    }
    APPEND(survey->stacks, main);
    for (size_t i = 1; i < COUNT(modes) && program->vectors.kind == VECTORS_ARM7; i++) {
        struct stack stack = {.name = modes[i].name, .option = text("--%s-stack", modes[i].name)};
        size_between(program->image, text("__%s_stack_bottom", stack.name),
                     text("__%s_stack_top", stack.name), &stack);
        APPEND(survey->stacks, stack);
    }
}

static struct stack *stack_of_mode(struct survey *survey, uint32_t mode)
{
    for (size_t i = 1; i < COUNT(modes) && survey->program->vectors.kind == VECTORS_ARM7; i++) {
        if (modes[i].mode == mode) {
            return &survey->stacks.at[i];
        }
    }
    return &survey->stacks.at[0];
}

static void add_entry(struct stack *stack, const struct function *function, enum role role,
                      uint32_t frame)
{
    for (size_t i = 0; i < stack->entries.count; i++) {
        if (stack->entries.at[i].function == function) {
            stack->entries.at[i].vectors++;
            return;
        }
    }
    APPEND(stack->entries, (struct entry_point){function, role, frame, 1, 0});
}

static void add_arm7_handler(struct survey *survey, uint32_t slot, const struct function *handler)
{
    /* NXP's parts keep a checksum in the unused vector. */
    static const uint32_t mode_of_vector[ARM7_VECTORS] = {
        MODE_SYSTEM, MODE_UNDEFINED, MODE_SVC, MODE_ABORT, MODE_ABORT, 0, MODE_IRQ, MODE_FIQ};
    if (mode_of_vector[slot]) {
        add_entry(stack_of_mode(survey, mode_of_vector[slot]), handler, ROLE_BASE, 0);
    }
}

static void add_handlers(struct survey *survey, struct verdict *verdict)
{
    const struct program *program = survey->program;
    bool is_arm7 = program->vectors.kind == VECTORS_ARM7;
    for (uint32_t slot = is_arm7 ? 0 : NMI_VECTOR; slot < program->vectors.count; slot++) {
        uint32_t target = vector_target(program, slot);
        const struct function *handler = function_pointed_at(program, target);
        if (handler == reset_function(program)) {
            continue;
        }
        if (handler && is_arm7) {
            add_arm7_handler(survey, slot, handler);
        } else if (handler) {
            add_entry(&survey->stacks.at[0], handler,
                      handler->facts.reports_failure ? ROLE_FINAL : ROLE_NESTED, survey->frame);
        } else if (!is_arm7 && (target & 1) && slot != CORTEX_M_CHECKSUM) {
            APPEND(
                verdict->notes,
                (struct finding){
                    "assumed-target",
                    text("vector %u holds 0x%x, which is no code of this image, and is not counted",
                         slot, target),
                    "if it is a handler, leave room for it"});
        }
    }
}

/* Nothing shows what a table that the program makes will hold, so every function that could be in
 * it counts as a handler. */
static void add_installed_handlers(struct survey *survey, struct verdict *verdict)
{
    struct program *program = survey->program;
    struct stack *main = &survey->stacks.at[0];
    size_t before = main->entries.count;
    for (size_t i = 0; i < program->functions.count && program->moves_vectors; i++) {
        const struct function *function = &program->functions.at[i];
        struct signature signature;
        if (function->taken && !function->entered &&
            (!signature_of_function(program, function, &signature) ||
             is_handler_signature(&signature))) {
            add_entry(main, function, ROLE_NESTED, survey->frame);
        }
    }
    if (main->entries.count > before) {
        APPEND(
            verdict->notes,
            (struct finding){"moved-vectors",
                             "the program moves the vector table, so each void function without "
                             "parameters whose address is taken counts as a handler",
                             "give those that cannot preempt each other the same 'priority' fact"});
    }
}

static struct stack *stack_at(struct survey *survey, const struct function *sequel)
{
    const struct program *program = survey->program;
    struct stack *main = &survey->stacks.at[0];
    if (!main->top && !main->has_size) {
        main->top = sequel->stack;
        size_by_room(program, main);
    }
    for (size_t i = 0; i < survey->stacks.count; i++) {
        if (survey->stacks.at[i].top == sequel->stack) {
            return &survey->stacks.at[i];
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
    APPEND(survey->stacks, stack);
    return &survey->stacks.at[survey->stacks.count - 1];
}

static bool uses_stack(const struct function *function)
{
    return function->depth->bytes || !function->depth->bounded || function->calls.count;
}

static void add_sequels(struct survey *survey, functions reached)
{
    for (size_t i = 0; i < reached.count; i++) {
        const struct function *sequel = reached.at[i];
        if (sequel->kind == FUNCTION_AT_ADDRESS && uses_stack(sequel)) {
            add_entry(stack_at(survey, sequel), sequel, ROLE_BASE, 0);
        } else if (sequel->kind == FUNCTION_IN_MODE && uses_stack(sequel)) {
            add_entry(stack_of_mode(survey, sequel->stack), sequel, ROLE_FINAL, 0);
        }
    }
}

/* Nothing shows how much of the other stack is in use, or how often this may happen at once. */
static void forbid_switches(const struct program *program)
{
    for (size_t i = 0; i < program->functions.count; i++) {
        struct function *function = &program->functions.at[i];
        for (size_t k = 0; k < function->sequels.count; k++) {
            struct function *sequel = function->sequels.at[k];
            bool unknown = sequel->kind == FUNCTION_UNKNOWN_STACK ||
                           (sequel->kind == FUNCTION_IN_MODE && function->returns);
            if (unknown && (sequel->frame || sequel->calls.count)) {
                add_obstacle(function, OBSTACLE_STACK_SWITCH, sequel->address);
            }
        }
    }
}

static void add_tasks(struct survey *survey)
{
    for (const struct fact *fact = survey->facts.at; fact != survey->facts.at + survey->facts.count;
         fact++) {
        functions tasks = fact->kind == FACT_TASK ? functions_named(survey->program, fact->subject)
                                                  : (functions){0};
        struct stack stack = {.name = fact->subject, .size = fact->number, .has_size = true};
        for (size_t i = 0; i < tasks.count; i++) {
            add_entry(&stack, tasks.at[i], ROLE_BASE, survey->frame + survey->context);
        }
        if (tasks.count) {
            APPEND(survey->stacks, stack);
        }
        free(tasks.at);
    }
}

static functions find_roots(const struct survey *survey)
{
    functions roots = {0};
    for (size_t i = 0; i < survey->stacks.count; i++) {
        for (size_t k = 0; k < survey->stacks.at[i].entries.count; k++) {
            APPEND(roots, (struct function *)survey->stacks.at[i].entries.at[k].function);
        }
    }
    return roots;
}

/* Any code may run before an interrupt, so one floating-point instruction is enough. */
static void size_frames(struct survey *survey)
{
    const struct program *program = survey->program;
    bool has_fpu = false;
    for (size_t i = 0; i < program->code.count; i++) {
        has_fpu |= program->code.at[i].uses_fpu && program->code.at[i].reached;
    }
    survey->frame = program->vectors.kind == VECTORS_ARM7 ? 0 : has_fpu ? FPU_FRAME : BASIC_FRAME;
    survey->context = program->vectors.kind == VECTORS_ARM7 ? ARM7_CONTEXT
                      : has_fpu                             ? FPU_CONTEXT
                                                            : BASIC_CONTEXT;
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

stacks check_stacks(struct program *program, facts all, struct verdict *verdict)
{
    struct survey survey = {.program = program, .facts = all};
    if (!reset_function(program)) {
        die("%s: neither a vector table nor the entry point leads to code", program->image->path);
    }
    if (program->vectors.kind == VECTORS_NONE) {
        APPEND(verdict->findings,
               (struct finding){"no-vectors",
                                "no vector table can be found, so the handlers are not counted",
                                "put it in the output section .isr_vector"});
    }
    size_frames(&survey);
    find_stacks(&survey);
    add_entry(&survey.stacks.at[0], reset_function(program), ROLE_BASE, 0);
    add_handlers(&survey, verdict);
    add_installed_handlers(&survey, verdict);
    add_tasks(&survey);
    forbid_switches(program);
    functions roots = find_roots(&survey);
    struct graph graph = measure_depths(roots);
    free(roots.at);
    add_sequels(&survey, graph.reached);
    drop_idle(&survey.stacks);

    judge_stacks(program, all, survey.stacks, verdict);
    report_obstacles(program, &graph, verdict);
    return survey.stacks;
}
