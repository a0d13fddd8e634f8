/* The toolchain's libraries recurse in a few places, to depths that their algorithms bound. */
#include <stdlib.h>
#include <string.h>

#include "check/recursion/recursion.h"
#include "check/types/debug.h"

static unsigned logarithm(uint64_t number)
{
    unsigned bits = 0;
    for (; number > 1; number = (number + 1) / 2) {
        bits++;
    }
    return bits;
}

/* All that the image's data, and its heaps, can lie in. */
static uint64_t memory_size(const struct program *program)
{
    uint32_t origin, size;
    if (!image_pair(program->image, "ram", &origin, &size)) {
        return (uint64_t)1 << 32;
    }
    uint64_t total = size;
    for (size_t i = 0; i < program->extents.count; i++) {
        const struct section *section = program->extents.at[i].section;
        total += image_is_ram(program->image, section) && section->address - origin >= size
                     ? section->size
                     : 0;
    }
    for (size_t i = 0; i < program->image->symbols.count; i++) {
        const struct symbol *end = &program->image->symbols.at[i];
        if (starts_with(end->name, "__") && ends_with(end->name, "_heap_end")) {
            const struct symbol *start = image_symbol(
                program->image, text("%.*sstart", (int)strlen(end->name) - 3, end->name));
            total += start && start->value < end->value ? end->value - start->value : 0;
        }
    }
    return total;
}

/* How many times the function can call itself in a row, or 0 if it is not one of these. */
static unsigned most_turns(struct program *program, const struct function *function,
                           uint64_t memory)
{
    enum { LEAST_TREE_NODE = 20 };
    const char *symbol = function->symbol;
    /* A red-black tree of n nodes is at most 2 log2(n + 1) deep. */
    if (starts_with(symbol, "_ZNSt8_Rb_tree") &&
        (strstr(symbol, "8_M_eraseE") || strstr(symbol, "7_M_copyI"))) {
        return 2 * logarithm(memory / LEAST_TREE_NODE + 1);
    }
    /* std::sort turns to a heap sort below 2 log2(n) levels. A merge halves the longer of its two
     * ranges at each level, and the others halve their one. */
    static const struct {
        const char *name;
        unsigned ranges;
    } halving[] = {{"std::__introsort_loop", 2},
                   {"std::__merge_adaptive", 2},
                   {"std::__merge_adaptive_resize", 2},
                   {"std::__merge_without_buffer", 2},
                   {"std::__inplace_stable_sort", 1},
                   {"std::__stable_sort_adaptive", 1},
                   {"std::__stable_sort_adaptive_resize", 1},
                   {"std::__stable_partition_adaptive", 1}};
    for (size_t i = 0; i < COUNT(halving); i++) {
        if (strcmp(function->plain_name, halving[i].name) == 0) {
            return halving[i].ranges * logarithm(memory);
        }
    }
    /* newlib's qsort recurses on the smaller part, and only once it has put eight larger aside. */
    bool is_qsort = starts_with(symbol, "qsort") && has_local(program, function, "parameter_stack");
    return is_qsort ? logarithm(memory) / 9 + 1 : 0;
}

/* Whether the code at `address` is the function's own, or from an inlined copy of itself. */
static bool is_own_code(struct program *program, const struct function *function, uint32_t address)
{
    dies frames = frames_at(program, function, address);
    const char *name = frames.count ? dwarf_diename(&frames.at[0]) : NULL;
    bool is_own = name != NULL;
    for (size_t i = 1; i < frames.count && is_own; i++) {
        is_own = dwarf_diename(&frames.at[i]) && strcmp(dwarf_diename(&frames.at[i]), name) == 0;
    }
    free(frames.at);
    return is_own;
}

/* The turns become a part of the frame, so any other recursion through the function still shows. */
static void fold_turns(struct program *program, struct function *function, unsigned turns)
{
    uint32_t deepest = 0;
    size_t count = 0;
    for (size_t i = 0; i < function->calls.count; i++) {
        struct call *call = function->calls.at[i];
        if (call->callee == function && is_own_code(program, function, call->at)) {
            call->withdrawn = true;
            deepest = call->depth > deepest ? call->depth : deepest;
        } else {
            function->calls.at[count++] = call;
        }
    }
    function->calls.count = count;
    grow_frame(function, turns * deepest);
}

void limit_library_recursion(struct program *program)
{
    uint64_t memory = memory_size(program);
    for (size_t i = 0; i < program->functions.count; i++) {
        struct function *function = &program->functions.at[i];
        unsigned turns = function->facts.recursion ? 0 : most_turns(program, function, memory);
        if (turns) {
            fold_turns(program, function, turns);
        }
    }
}
