/* The flow of control within a function: conditions, jumps, calls and returns. */
#include <stdlib.h>
#include <string.h>

#include "check/code/blocks.h"
#include "check/code/switches.h"
#include "check/stages.h"
#include "check/types/debug.h"

/* One way through a block. */
struct path {
    struct walk *walk;
    struct block *block;
    struct machine machine;
    struct instruction *at;
    uint8_t assumed; /* a condition that holds, or ALWAYS */
    bool compared;   /* it has just compared these two constants */
    uint32_t left, right;
    bool is_turn; /* the last condition was decided by such a comparison */
    bool after_call;
};

static void arrive(struct path *path, struct instruction *start)
{
    uint64_t source = (uint64_t)path->block->number << 36 | (uint64_t)path->at->address << 4;
    blocks_arrive(path->walk, start, &path->machine, source | path->assumed,
                  path->is_turn && path->walk->is_start_up && start <= path->at);
}

static struct value return_register(const struct path *path)
{
    return settled(path->machine.registers[LR]);
}

static bool is_balanced(const struct path *path)
{
    return same_value(path->machine.registers[SP], path->walk->frame);
}

static void obstruct(struct path *path, enum obstacle obstacle)
{
    add_obstacle(stack_owner(&path->machine), obstacle, path->at->address);
}

/* The result of the call that this path makes here. Its record is kept as the walk learns more. */
static struct value call_result(struct path *path)
{
    struct value result = shared_value((struct node){.kind = NODE_RESULT,
                                                     .at = path->at->address,
                                                     .a = constant(path->block->number),
                                                     .b = constant(path->assumed),
                                                     .function = path->walk->function});
    if (!node_of(result)->call) {
        node_of(result)->call = add_call(stack_owner(&path->machine), NULL, path->at->address, 0);
    }
    return result;
}

static void record_frame(const struct path *path, struct call *call)
{
    bool is_passed = false;
    for (int i = 0; i < ARGUMENT_REGISTERS; i++) {
        is_passed |= call->arguments[i].node == path->walk->frame.node;
    }
    call->frame.count = 0;
    for (int i = 0; is_passed && i < path->machine.slot_count; i++) {
        const struct slot *slot = &path->machine.slots[i];
        APPEND(call->frame, (struct frame_word){slot->address.offset, slot->value});
    }
}

static struct value record_call(struct path *path, struct value target, uint8_t reg)
{
    struct value result = call_result(path);
    struct call *call = node_of(result)->call;
    call->callee = is_constant(target) ? function_at(path->walk->program, target.offset) : NULL;
    call->indirect = !call->callee;
    call->withdrawn = call->irregular = false;
    call->target = target;
    call->target_register = reg;
    call->depth =
        stack_depth(&path->machine) > call->depth ? stack_depth(&path->machine) : call->depth;
    for (int i = 0; i < ARGUMENT_REGISTERS; i++) {
        call->arguments[i] = path->machine.registers[i];
        leak_if_in_frame(path->walk, &path->machine, call->arguments[i]);
    }
    record_frame(path, call);
    return result;
}

static void tail_call(struct path *path, struct value target, uint8_t reg)
{
    APPEND(path->walk->function->results, record_call(path, target, reg));
}

/* Returns whether control comes back. */
static bool call(struct path *path, struct value target, uint8_t reg)
{
    struct value result = record_call(path, target, reg), *registers = path->machine.registers;
    const struct function *callee = node_of(result)->call->callee;
    if (callee &&
        strstr(callee->symbol, "setjmp")) { /* any slot may change before it returns again */
        path->machine.leak = INT32_MIN;
    }
    doubt_slots(path->walk, &path->machine);
    uint16_t clobbers = (callee ? callee->clobbers : SCRATCH_REGISTERS) | bit(LR);
    for (uint8_t scratch = 0; scratch < (uint8_t)PC; scratch++) {
        if (clobbers & bit(scratch)) {
            registers[scratch] = scratch == 0 ? result : (struct value){NODE_CLOBBERED, 0};
        }
    }
    path->after_call = true;
    return !callee || callee->returns;
}

static bool is_saved(const struct path *path, struct value value)
{
    for (int i = 0; i < path->machine.slot_count; i++) {
        if (same_value(path->machine.slots[i].value, value)) {
            return true;
        }
    }
    return false;
}

/* A compiler leaves nothing after a call that cannot return, or where control cannot reach. In
 * assembly, one function may run on into the next. */
static bool is_dead_end(const struct path *path, uint32_t address, const struct function *other)
{
    const struct function *function = path->walk->function;
    if (path->after_call && other && is_compiled(path->walk->program, other)) {
        return true;
    }
    return function->sized && address == function->end &&
           ((path->after_call && is_saved(path, path->walk->return_address)) ||
            ((!is_balanced(path) || !is_jump(path->at)) &&
             is_compiled(path->walk->program, function)));
}

static void go_to(struct path *path, uint32_t address)
{
    const struct function *self = path->walk->function;
    struct instruction *start = instruction_at(path->walk->program, address);
    address &= ~1U;
    const struct function *other =
        function_holds(self, address) ? NULL : function_at(path->walk->program, address);
    if (is_dead_end(path, address, other) || (!start && function_holds(self, address))) {
        return;
    }
    /* Any other way into another function is walked as a part of this one. */
    bool is_tail_call =
        other && other->sized &&
        (!path->walk->is_start_up || is_compiled(path->walk->program, other)) &&
        (!other->returns || (is_balanced(path) && !is_constant(return_register(path))));
    if (is_tail_call || !start) {
        tail_call(path, constant(address), NO_REGISTER);
    } else {
        arrive(path, start);
    }
}

static void go_to_each(struct path *path, addresses *targets)
{
    for (size_t i = 0; i < targets->count; i++) {
        go_to(path, targets->at[i]);
    }
    free(targets->at);
}

static void leave(struct path *path)
{
    const struct function *owner = stack_owner(&path->machine);
    if (owner == path->walk->function && stack_depth(&path->machine) > 0 &&
        !owner->obstacles[OBSTACLE_ALLOCA].present) {
        obstruct(path, OBSTACLE_UNBALANCED);
    }
    APPEND(path->walk->function->results, path->machine.registers[0]);
}

/* A computed goto sets the Thumb bit itself. */
static struct value without_thumb_bit(struct value target)
{
    const struct node *node = node_of(target);
    bool sets_bit = node->kind == NODE_COMPUTED && same_value(node->b, constant(1));
    return sets_bit ? plus(node->a, target.offset) : target;
}

/* Returns false if `target` is nothing within the function, nor the way back from it. */
static bool jump_locally(struct path *path, struct origin origin, bool is_only_origin)
{
    enum { EXCEPTION_RETURN = 0xff };
    const struct program *program = path->walk->program;
    struct value target = origin.value;
    addresses targets = {0};
    if (target.node == path->walk->return_address.node ||
        (is_constant(target) && target.offset >> 24 == EXCEPTION_RETURN)) {
        leave(path);
    } else if (is_constant(target) && origin.stride == 0) {
        if (!is_only_origin && (target.offset == 0 || function_at(program, target.offset))) {
            return false;
        }
        if (target.offset) {
            go_to(path, target.offset);
        }
    } else if (target.node != NODE_CLOBBERED) {
        bool found = table_targets(program, path->at, target, &targets);
        go_to_each(path, &targets);
        return found;
    }
    return true;
}

static bool is_sum(void *context, struct value value)
{
    (void)context;
    return is_kind(value, NODE_SUM);
}

static bool jump_within(struct path *path, struct value target)
{
    if (is_kind(target, NODE_SCALED)) {
        return jump_locally(path, (struct origin){.value = target}, true);
    }
    origins found = {0};
    bool complete = find_origins(target, is_sum, NULL, &found);
    path->block->revisit |= found.count > 1;
    for (size_t i = 0; i < found.count; i++) {
        complete &= jump_locally(path, found.at[i], found.count == 1 && !found.at[i].doubtful);
    }
    free(found.at);
    return complete;
}

static void jump(struct path *path, struct value target)
{
    const struct instruction *at = path->at;
    target = without_thumb_bit(target);
    bool is_complete = !at->ends_exception && jump_within(path, target);
    if (is_complete || at->ends_exception) {
        /* An earlier visit, with a constant index out of range, may have seen a call here. */
        if (!is_return(at) && !is_constant(settled(target)) && !is_kind(target, NODE_ENTRY)) {
            node_of(call_result(path))->call->withdrawn = true;
        }
        return;
    }
    addresses labels = {0};
    bool has_labels = label_targets(path->walk->program, at, &labels);
    go_to_each(path, &labels);
    /* An RTOS leaves for another task by a value that it has saved. */
    if ((is_balanced(path) && at->second == LR) ||
        (path->walk->switches_task && stack_depth(&path->machine) == 0)) {
        leave(path);
    } else if (stack_owner(&path->machine)->kind == FUNCTION_UNKNOWN_STACK) {
        /* As longjmp does, it resumes a context that has been counted where it was saved. */
    } else if (is_balanced(path) || !has_labels) {
        tail_call(path, target, at->operation == OP_MOVE ? at->second : NO_REGISTER);
        node_of(call_result(path))->call->irregular =
            !is_balanced(path) || (is_kind(target, NODE_LOAD) && is_return(at));
    }
}

/* ARMv4T has no BLX. ARM code sets lr by hand, and Thumb code calls a lone BX. */
static bool is_call_by_hand(const struct path *path)
{
    const struct instruction *at = path->at;
    return at > path->walk->program->code.at && at[-1].destination == LR && at[-1].second == PC &&
           is_constant(path->machine.registers[LR]);
}

static uint8_t register_called(const struct program *program, const struct instruction *at)
{
    const struct instruction *first = is_direct(at) ? instruction_at(program, at->immediate) : NULL;
    bool is_stub = first && first->operation == OP_MOVE && first->destination == PC &&
                   first->condition == ALWAYS && first->second < SP;
    return is_stub ? first->second : at->second;
}

static bool call_instruction(struct path *path)
{
    const struct program *program = path->walk->program;
    const struct instruction *at = path->at;
    uint8_t reg = register_called(program, at);
    if (reg < PC) {
        return call(path, path->machine.registers[reg], reg);
    }
    addresses targets = {0};
    if (inline_table_targets(program, at, &targets)) {
        record_call(path, constant(at->immediate), NO_REGISTER);
        path->machine.registers[LR] = (struct value){NODE_CLOBBERED, 0};
        go_to_each(path, &targets);
        return false;
    }
    if (function_at(program, at->immediate) || !instruction_at(program, at->immediate)) {
        return call(path, constant(at->immediate), NO_REGISTER);
    }
    /* A far jump in Thumb-1, or a subroutine that shares its caller's frame. */
    struct function *around = function_around(program, at->address);
    if (around && is_saved(path, constant(end_of(at)))) {
        record_call(path, constant(around->address), NO_REGISTER); /* it enters itself again */
    } else {
        path->machine.registers[LR] = constant(end_of(at));
        go_to(path, at->immediate);
    }
    return false;
}

static void note_flags(struct path *path)
{
    const struct instruction *at = path->at;
    if (at->sets_flags) {
        path->compared = false;
    }
    if (at->sets_flags && at->first < PC &&
        (at->operation == OP_COMPARE ||
         (at->operation == OP_SUBTRACT && path->walk->is_start_up))) {
        struct value left = path->machine.registers[at->first];
        struct value right = second_operand(path->walk, &path->machine, at);
        /* Elsewhere the compiler has left only what the linker decides, as of a weak function. */
        bool are_addresses = left.node == NODE_LITERAL && right.node == NODE_LITERAL;
        path->compared =
            is_constant(left) && is_constant(right) && (are_addresses || path->walk->is_start_up);
        path->walk->function->has_dead_code |= path->compared && !path->walk->is_start_up;
        path->left = left.offset;
        path->right = right.offset;
    }
}

/* Returns whether control reaches the next instruction. */
static bool perform(struct path *path)
{
    const struct instruction *at = path->at;
    addresses targets = {0};
    path->after_call &= at->operation == OP_PADDING;
    path->walk->switches_task |= at->sets_process_stack;
    /* Once the thread has moved to the process stack, MSP is only for the handlers. */
    if (path->walk->switches_task && at->effort == EFFORT_STATUS_MOVE && (at->writes & bit(SP))) {
        return true;
    }
    note_flags(path);
    switch (at->operation) {
    case OP_UNDECODED:
        obstruct(path, OBSTACLE_UNDECODED);
        return false;
    case OP_TRAP:
        return false;
    case OP_CALL:
        return call_instruction(path);
    case OP_TABLE_BRANCH:
        if (!inline_table_targets(path->walk->program, at, &targets)) {
            obstruct(path, OBSTACLE_TARGET);
        }
        go_to_each(path, &targets);
        return false;
    case OP_BRANCH:
    case OP_BRANCH_MAYBE:
        if (at->writes & bit(LR)) {
            path->machine.registers[LR] = (struct value){NODE_PRESERVED, 0};
        }
        go_to(path, at->immediate);
        return at->operation == OP_BRANCH_MAYBE;
    default:
        break;
    }
    struct value target = execute(path->walk, &path->machine, at);
    if (!(at->writes & bit(PC))) {
        return true;
    }
    if (is_call_by_hand(path)) {
        return call(path, target, at->operation == OP_MOVE ? at->second : NO_REGISTER);
    }
    jump(path, target);
    return false;
}

static bool is_decided(const struct path *path, uint8_t condition, bool *holds)
{
    uint32_t left = path->left, right = path->right;
    const bool outcomes[] = {left == right,
                             left >= right,
                             (int32_t)(left - right) < 0,
                             false,
                             left > right,
                             (int32_t)left >= (int32_t)right,
                             (int32_t)left > (int32_t)right};
    *holds = outcomes[condition / 2] != (condition & 1);
    return path->compared && condition / 2 != VS / 2;
}

/* Moves to the next instruction, and returns whether the path goes on there. */
static bool advance(struct path *path)
{
    struct instruction *next = instruction_after(path->walk->program, path->at);
    uint32_t address = path->at->address + path->at->size;
    if (!next) {
        return false;
    }
    if (next->is_entry || address == path->walk->function->end) {
        go_to(path, address);
        return false;
    }
    if (next->joins) {
        arrive(path, next);
        return false;
    }
    if (path->at->sets_flags || next->condition / 2 != path->assumed / 2) {
        path->assumed = ALWAYS;
    }
    path->at = next;
    return true;
}

static void follow(struct path *path)
{
    bool goes_on = true;
    while (goes_on) {
        uint8_t condition = path->at->condition;
        bool holds = condition == ALWAYS || condition == path->assumed;
        path->at->reached = true;
        path->is_turn = false;
        if (condition != ALWAYS && path->assumed == ALWAYS &&
            !(path->is_turn = is_decided(path, condition, &holds))) {
            struct path taken = *path;
            taken.assumed = condition;
            follow(&taken);
            path->assumed = condition ^ 1;
            holds = false;
        }
        goes_on = (!holds || perform(path)) && advance(path);
    }
}

/* Code may be entered in ways that no instruction shows: by __builtin_longjmp, a nested function's
 * goto or the unwinder. Its calls count as if made with the whole frame in use. */
static void add_unreached_calls(const struct program *program, struct function *function)
{
    const struct instruction *end = program->code.at + program->code.count;
    for (const struct instruction *at = instruction_at(program, function->address);
         at != end && function_around(program, at->address) == function; at++) {
        if (at->reached || !(at->operation == OP_CALL || at->operation == OP_BRANCH)) {
            continue;
        }
        struct function *callee = is_direct(at) ? function_at(program, at->immediate) : NULL;
        bool indirect = at->operation == OP_CALL && register_called(program, at) < PC;
        if (indirect || (callee && (callee != function || at->operation == OP_CALL))) {
            struct call *call =
                add_call(function, indirect ? NULL : callee, at->address, function->frame);
            call->indirect = indirect;
            call->target = (struct value){NODE_CLOBBERED, 0};
        }
    }
}

static void walk_function(struct program *program, struct function *function)
{
    struct walk walk = {.program = program, .function = function};
    walk.is_start_up = function == reset_function(program) && !is_compiled(program, function);
    struct machine machine = machine_on_entry(&walk);
    forget_values();
    blocks_arrive(&walk, instruction_at(program, function->address), &machine, 1, false);
    for (struct block *block; (block = blocks_next(&walk));) {
        follow(&(struct path){.walk = &walk,
                              .block = block,
                              .machine = block->machine,
                              .at = block->start,
                              .assumed = ALWAYS});
    }
}

static void list_callers(struct function *function)
{
    size_t count = 0;
    for (size_t i = 0; i < function->calls.count; i++) {
        struct call *call = function->calls.at[i];
        if (!call->withdrawn) {
            function->calls.at[count++] = call;
        }
        if (!call->withdrawn && call->callee) {
            APPEND(call->callee->callers, call);
        }
    }
    function->calls.count = count;
}

void walk_functions(struct program *program)
{
    for (size_t i = 0; i < program->functions.count; i++) {
        walk_function(program, &program->functions.at[i]);
    }
    for (size_t i = 0; i < program->functions.count; i++) {
        struct function *function = &program->functions.at[i];
        if (function->sized && !function->has_dead_code) {
            add_unreached_calls(program, function);
        }
        APPEND(program->parts, function);
        for (size_t k = 0; k < function->sequels.count; k++) {
            APPEND(program->parts, function->sequels.at[k]);
        }
    }
    for (size_t i = 0; i < program->parts.count; i++) {
        list_callers(program->parts.at[i]);
    }
}
