/* Lookups in a loaded program. */
#include "check/image/program.h"

#include <stdlib.h>
#include <string.h>

static uint32_t key_of(const void *item)
{
    uint32_t key;
    memcpy(&key, item, sizeof key);
    return key;
}

size_t count_up_to(const void *items, size_t count, size_t size, uint32_t address)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (key_of((const char *)items + middle * size) <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static int by_key(const void *left, const void *right)
{
    return (key_of(left) > key_of(right)) - (key_of(left) < key_of(right));
}

void sort_by_address(void *items, size_t count, size_t size)
{
    if (count) {
        qsort(items, count, size, by_key);
    }
}

static void *last_up_to(void *items, size_t count, size_t size, uint32_t address)
{
    count = count_up_to(items, count, size, address);
    return count ? (char *)items + (count - 1) * size : NULL;
}
#define LAST_UP_TO(list, address) last_up_to((list).at, (list).count, sizeof *(list).at, address)

static void *if_at(void *item, uint32_t address)
{
    return item && key_of(item) == address ? item : NULL;
}

struct instruction *instruction_at(const struct program *program, uint32_t address)
{
    return if_at(LAST_UP_TO(program->code, address & ~1U), address & ~1U);
}

struct instruction *instruction_after(const struct program *program,
                                      const struct instruction *instruction)
{
    size_t next = (size_t)(instruction - program->code.at) + 1;
    return if_at(next < program->code.count ? &program->code.at[next] : NULL,
                 instruction->address + instruction->size);
}

struct function *function_at(const struct program *program, uint32_t address)
{
    return if_at(LAST_UP_TO(program->functions, address & ~1U), address & ~1U);
}

struct function *function_around(const struct program *program, uint32_t address)
{
    struct function *function = LAST_UP_TO(program->functions, address);
    return function && function_holds(function, address) ? function : NULL;
}

struct function *function_pointed_at(const struct program *program, uint32_t pointer)
{
    struct function *function = function_at(program, pointer);
    return function && instruction_at(program, pointer)->thumb == (pointer & 1) ? function : NULL;
}

struct object *object_around(const struct program *program, uint32_t address)
{
    struct object *object = LAST_UP_TO(program->objects, address);
    return object && address - object->address < object->size ? object : NULL;
}

struct pointer *pointer_at(const struct program *program, uint32_t address)
{
    return if_at(LAST_UP_TO(program->pointers, address), address);
}

const struct section *section_around(const struct program *program, uint32_t address)
{
    const struct extent *extent = LAST_UP_TO(program->extents, address);
    return extent && address - extent->address < extent->section->size ? extent->section : NULL;
}

bool read_memory(const struct program *program, uint32_t address, unsigned width, uint32_t *value)
{
    const struct section *section = section_around(program, address);
    if (!section || !section->bytes || section->size - (address - section->address) < width) {
        return false;
    }
    *value = 0;
    for (unsigned i = 0; i < width; i++) {
        *value |= (uint32_t)section->bytes[address - section->address + i] << 8 * i;
    }
    return true;
}

bool is_read_only(const struct program *program, uint32_t address)
{
    const struct extent *extent = LAST_UP_TO(program->extents, address);
    return section_around(program, address) && extent->section->bytes && !extent->is_ram;
}

struct function *new_choice(void)
{
    struct function *choice = allocate(1, sizeof *choice);
    choice->kind = FUNCTION_CHOICE;
    choice->symbol = choice->name = choice->plain_name = "";
    return choice;
}

struct function *new_gate(uint32_t most)
{
    struct function *gate = new_choice();
    gate->facts.recursion = most;
    return gate;
}

bool has_function(functions list, const struct function *function)
{
    for (size_t i = 0; i < list.count; i++) {
        if (list.at[i] == function) {
            return true;
        }
    }
    return false;
}

void add_function_once(functions *list, struct function *function)
{
    if (function && !has_function(*list, function)) {
        APPEND(*list, function);
    }
}

static void reach(struct function *caller, uint32_t mark, functions *pending)
{
    if (caller->mark != mark) {
        caller->mark = mark;
        APPEND(*pending, caller);
    }
}

uint32_t mark_callers(struct function *function)
{
    uint32_t mark = new_visit();
    functions pending = {0};
    APPEND(pending, function);
    while (pending.count) {
        function = pending.at[--pending.count];
        for (size_t i = 0; i < function->callers.count; i++) {
            reach(function->callers.at[i]->caller, mark, &pending);
        }
        for (size_t i = 0; i < function->reached_from.count; i++) {
            reach(function->reached_from.at[i], mark, &pending);
        }
    }
    free(pending.at);
    return mark;
}

struct call *add_call(struct function *caller, struct function *callee, uint32_t at, uint32_t depth)
{
    struct call *call = allocate(1, sizeof *call);
    *call = (struct call){.caller = caller, .callee = callee, .at = at, .depth = depth};
    for (int i = 0; i < ARGUMENT_REGISTERS; i++) {
        call->arguments[i].node = NODE_CLOBBERED;
    }
    APPEND(caller->calls, call);
    return call;
}

void link_call(struct function *caller, struct function *callee)
{
    APPEND(callee->reached_from, caller);
    add_call(caller, callee, 0, 0);
}

void add_obstacle(struct function *function, enum obstacle obstacle, uint32_t at)
{
    if (!function->obstacles[obstacle].present) {
        function->obstacles[obstacle].present = true;
        function->obstacles[obstacle].at = at;
    }
}

uint32_t vector_target(const struct program *program, uint32_t slot)
{
    uint32_t target = program->vectors.address + 4 * slot;
    if (program->vectors.kind == VECTORS_CORTEX_M && !read_memory(program, target, 4, &target)) {
        return 0;
    }
    return target;
}

/* ARM7's reset vector only leads to the entry point. A script may name none on Cortex-M. */
struct function *reset_function(const struct program *program)
{
    bool in_table = program->vectors.kind == VECTORS_CORTEX_M;
    return function_at(program, in_table ? vector_target(program, 1) : program->entry);
}

bool uses_fpu(const struct program *program)
{
    for (size_t i = 0; i < program->code.count; i++) {
        if (program->code.at[i].uses_fpu && program->code.at[i].reached) {
            return true;
        }
    }
    return false;
}

static uint32_t saturated_sum(uint32_t a, uint32_t b)
{
    return a + b < a ? UINT32_MAX : a + b;
}

void grow_frame(struct function *function, uint32_t bytes)
{
    function->frame = saturated_sum(function->frame, bytes);
    for (size_t i = 0; i < function->calls.count; i++) {
        function->calls.at[i]->depth = saturated_sum(function->calls.at[i]->depth, bytes);
    }
}
