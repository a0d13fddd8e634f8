/* Finds FreeRTOS's tasks, the kernel's own too, by following the arguments of the functions that
 * create them back to constants. */
#include <stdlib.h>
#include <string.h>

#include "check/calls/flow.h"
#include "check/image/names.h"
#include "check/tasks/tasks.h"
#include "check/types/variables.h"

enum { IN_REGISTER = -1, WORD = 4 };

/* An argument register, or a member of the struct that it points at. */
struct operand {
    uint8_t reg;
    int offset;
};

static const struct creator {
    const char *name;
    struct operand entry, size;
    uint32_t unit;
} creators[] = {
    {"xTaskCreate", {0, IN_REGISTER}, {2, IN_REGISTER}, WORD},
    {"xTaskCreateStatic", {0, IN_REGISTER}, {2, IN_REGISTER}, WORD},
    {"prvInitialiseNewTask",
     {0, IN_REGISTER},
     {2, IN_REGISTER},
     WORD}, /* where those are inlined */
    {"xTaskCreateRestricted", {0, 0}, {0, 8}, WORD},
    {"xTaskCreateRestrictedStatic", {0, 0}, {0, 8}, WORD},
    {"osThreadCreate", {0, 4}, {0, 16}, WORD}, /* CMSIS-RTOS, as CubeMX sets it up */
    {"osThreadNew", {0, IN_REGISTER}, {2, 20}, 1},
};

/* The function and the size that `owner` gives to a new task. */
struct creation {
    struct program *program;
    struct tasks *tasks;
    const struct function *owner;
    struct value entry, size;
    uint32_t unit;
    uint32_t default_size; /* in bytes, for a size of 0; itself 0 if there is none */
};

static const struct creator *creator_named(const char *name)
{
    for (size_t i = 0; name && i < COUNT(creators); i++) {
        if (strcmp(creators[i].name, name) == 0) {
            return &creators[i];
        }
    }
    return NULL;
}

/* A function that several tasks run is held to the smallest of their stacks. `size` may be 0. */
static void add_task(struct tasks *tasks, struct function *entry, uint32_t size)
{
    for (size_t i = 0; i < tasks->all.count; i++) {
        struct task *task = &tasks->all.at[i];
        if (task->entries.at[0] == entry) {
            task->size = size < task->size ? size : task->size;
            task->has_size = task->size != 0;
            return;
        }
    }
    struct task task = {entry->plain_name, {0}, size, size != 0};
    APPEND(task.entries, entry);
    APPEND(tasks->all, task);
    entry->is_task = true;
}

static uint32_t least(struct numbers sizes)
{
    uint32_t size = sizes.all.count ? UINT32_MAX : 0;
    for (size_t i = 0; i < sizes.all.count; i++) {
        size = sizes.all.at[i] < size ? sizes.all.at[i] : size;
    }
    return size;
}

static void add_tasks(const struct creation *creation, struct numbers entries, struct numbers sizes,
                      uint32_t at)
{
    bool are_columns = entries.is_column && sizes.is_column && entries.all.count == sizes.all.count;
    bool is_found = entries.is_exact;
    for (size_t i = 0; i < entries.all.count; i++) {
        struct function *entry = function_at(creation->program, entries.all.at[i]);
        uint32_t size = (are_columns ? sizes.all.at[i] : least(sizes)) * creation->unit;
        size = size ? size / WORD * WORD : creation->default_size;
        is_found &= entry != NULL;
        if (entry) {
            add_task(creation->tasks, entry, sizes.is_exact ? size : 0);
        }
    }
    creation->tasks->unresolved = is_found ? creation->tasks->unresolved : at;
}

/* Each caller is followed by itself, so that each function keeps its own size. */
static void follow(const struct creation *creation, struct route route)
{
    const struct call *outer = route.count ? route.calls[route.count - 1] : NULL;
    const struct function *caller = outer ? outer->caller : creation->owner;
    if (outer && creator_named(caller->symbol)) {
        return;
    }
    route.start = caller;
    struct numbers entries = numbers_by_flow(creation->program, creation->entry, &route);
    struct numbers sizes = numbers_by_flow(creation->program, creation->size, &route);
    bool goes_on = (entries.is_from_callers || sizes.is_from_callers) &&
                   !has_unknown_callers(caller) && route.count < COUNT(route.calls);
    if (goes_on) {
        route.count++;
        for (size_t i = 0; i < caller->callers.count; i++) {
            route.calls[route.count - 1] = caller->callers.at[i];
            follow(creation, route);
        }
    } else {
        add_tasks(creation, entries, sizes, outer ? outer->at : caller->address);
    }
    free(entries.all.at);
    free(sizes.all.at);
}

static struct value operand_of(const struct function *function, struct operand operand)
{
    struct value argument = function->parameters[operand.reg];
    return operand.offset == IN_REGISTER ? argument
                                         : word_at(plus(argument, (uint32_t)operand.offset));
}

/* osThreadNew passes on a constant where it is given no size. */
static uint32_t default_size(struct program *program, const struct function *function)
{
    uint32_t size = 0;
    for (size_t i = 0; i < function->calls.count; i++) {
        const struct call *call = function->calls.at[i];
        if (call->callee && strcmp(call->callee->symbol, "xTaskCreate") == 0) {
            struct route route = {.start = function, .stays = true};
            struct numbers words = numbers_by_flow(program, call->arguments[2], &route);
            size = size ? size : least(words) * WORD;
            free(words.all.at);
        }
    }
    return size;
}

/* A copy that the compiler has specialised or inlined takes its arguments as the DWARF says. */
static void follow_copies(struct creation creation, const char *start)
{
    dies copies = copies_within(creation.program, creation.owner, start);
    for (size_t i = 0; i < copies.count; i++) {
        const struct creator *creator = creator_named(dwarf_diename(&copies.at[i]));
        if (creator && creator->entry.offset == IN_REGISTER) {
            creation.entry = parameter_value(creation.owner, &copies.at[i], "TaskCode");
            creation.size = parameter_value(creation.owner, &copies.at[i], "StackDepth");
            follow(&creation, (struct route){0});
        }
    }
    free(copies.at);
}

void find_freertos_tasks(struct program *program, struct tasks *tasks)
{
    functions common = functions_named(program, "prvInitialiseNewTask");
    tasks->has_known_kernel = image_symbol(program->image, "pxCurrentTCB") != NULL;
    for (size_t i = 0; i < program->functions.count && tasks->has_known_kernel; i++) {
        const struct function *function = &program->functions.at[i];
        const struct creator *creator = creator_named(function->symbol);
        struct creation creation = {program, tasks, function, .unit = WORD};
        if (creator) {
            creation.entry = operand_of(function, creator->entry);
            creation.size = operand_of(function, creator->size);
            creation.unit = creator->unit;
            creation.default_size = creator->unit == 1 ? default_size(program, function) : 0;
            follow(&creation, (struct route){0});
        } else {
            follow_copies(creation, common.count ? "prvInitialiseNewTask" : "xTaskCreate");
        }
    }
    free(common.at);
}
