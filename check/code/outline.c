/* What a caller needs to know of a function before either is walked: whether it can return, and
 * which scratch registers it can change. Both err towards yes. */
#include <string.h>

#include "check/stages.h"

static void assume_the_worst(struct function *function)
{
    function->returns = true;
    function->clobbers = SCRATCH_REGISTERS;
}

static void outline(const struct program *program, struct function *function, int nesting);

static void include(const struct program *program, struct function *function, uint32_t address,
                    bool is_call, int nesting)
{
    enum { MOST_NESTING = 200 };
    struct function *other = function_around(program, address);
    if (other && nesting < MOST_NESTING) {
        outline(program, other, nesting + 1);
    }
    bool known = other && other->outline == OUTLINED;
    function->clobbers |= known ? other->clobbers : SCRATCH_REGISTERS;
    /* Assembly may call into the middle of a function, which then returns on its behalf. */
    if (!is_call || !function_at(program, address)) {
        function->returns |= !known || other->returns;
    }
}

/* A veneer changes state with BX PC, or jumps to a literal. */
static bool find_fixed_target(const struct program *program, const struct instruction *jump,
                              const struct instruction *before, uint32_t *target)
{
    if (jump->operation == OP_MOVE && jump->second == PC) {
        *target = jump->address + 4;
        return true;
    }
    bool through_register = jump->operation == OP_MOVE && !jump->joins && before &&
                            before->condition == ALWAYS && before->writes == bit(jump->second);
    const struct instruction *load = through_register ? before : jump;
    return is_literal_load(load) && read_memory(program, literal_address(load), 4, target);
}

static void outline(const struct program *program, struct function *function, int nesting)
{
    if (function->outline != NOT_OUTLINED) {
        return;
    }
    function->outline = BEING_OUTLINED;
    const struct instruction *end = program->code.at + program->code.count, *last = NULL;
    for (const struct instruction *at = instruction_at(program, function->address);
         at != end && function_holds(function, at->address); at++) {
        function->clobbers |= at->writes & SCRATCH_REGISTERS;
        uint32_t target;
        if ((at->writes & bit(PC)) && find_fixed_target(program, at, last, &target) &&
            !(last && last->destination == LR)) {
            if (!function_holds(function, target & ~1U)) {
                include(program, function, target & ~1U, false, nesting);
            }
        } else if ((at->writes & bit(PC)) && !is_return(at)) {
            assume_the_worst(function);
        } else if (at->writes & bit(PC)) {
            function->returns = true;
        } else if (is_direct(at) && !function_holds(function, at->immediate)) {
            include(program, function, at->immediate, at->operation == OP_CALL, nesting);
        } else if (at->operation == OP_CALL || at->operation == OP_UNDECODED) {
            function->clobbers = SCRATCH_REGISTERS;
        }
        last = at->operation == OP_PADDING ? last : at;
    }
    bool ends = last && last->condition == ALWAYS &&
                (is_jump(last) || (last->operation == OP_CALL && function->sized));
    if (!ends && instruction_at(program, function->end)) {
        include(program, function, function->end, false, nesting);
    }
    /* The ABI lets callers keep values in r1 to r3 across it, whatever its failure may call. */
    if (strcmp(function->symbol, "__aeabi_read_tp") == 0) {
        function->clobbers &= (uint16_t) ~(bit(1) | bit(2) | bit(3));
    }
    function->outline = OUTLINED;
}

/* Paths meet at the target of a branch, and after a run of instructions that share one condition
 * or its opposite. */
static void mark_joins(const struct program *program)
{
    bool forked = false;
    for (size_t i = 0; i < program->code.count; i++) {
        const struct instruction *instruction = &program->code.at[i];
        struct instruction *next = instruction_after(program, instruction);
        struct instruction *target =
            is_direct(instruction) ? instruction_at(program, instruction->immediate) : NULL;
        if (target) {
            target->joins = true;
        }
        forked |= instruction->condition != ALWAYS && !is_jump(instruction);
        if (next && forked &&
            (instruction->sets_flags || next->condition / 2 != instruction->condition / 2)) {
            next->joins = true;
            forked = false;
        }
    }
}

void outline_functions(struct program *program)
{
    mark_joins(program);
    for (size_t i = 0; i < program->functions.count; i++) {
        instruction_at(program, program->functions.at[i].address)->is_entry = true;
        outline(program, &program->functions.at[i], 0);
    }
}
