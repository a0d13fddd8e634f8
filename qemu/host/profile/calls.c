#include "qemu/host/profile/calls.h"

#include <string.h>

#include "host/decoder/instruction.h"

/* More than any stack has room for. Only a task switch, which the trace does not show, gets here.
 */
enum { MOST_FRAMES = 1 << 20 };

static struct context *current(struct calls *calls)
{
    return &calls->contexts[calls->depth];
}

static struct frame *top(struct context *context)
{
    return context->frames.count ? &context->frames.at[context->frames.count - 1] : NULL;
}

static void spend(struct calls *calls, struct cost cost)
{
    struct context *context = current(calls);
    context->spent.instructions += cost.instructions;
    context->spent.cycles += cost.cycles;
    calls->total.instructions += cost.instructions;
    calls->total.cycles += cost.cycles;
    if (top(context)) {
        top(context)->function->self_cycles += cost.cycles;
    }
}

static void add_call(uint64_t *total, uint64_t *worst, uint64_t cost)
{
    *total += cost;
    *worst = cost > *worst ? cost : *worst;
}

static void pop_to(struct context *context, size_t count)
{
    for (; context->frames.count > count; context->frames.count--) {
        struct frame *frame = top(context);
        struct function *function = frame->function;
        add_call(&function->total.instructions, &function->worst.instructions,
                 context->spent.instructions - frame->began.instructions);
        add_call(&function->total.cycles, &function->worst.cycles,
                 context->spent.cycles - frame->began.cycles);
        function->open_calls--;
    }
}

static void push(struct context *context, struct function *function, uint32_t link)
{
    if (context->frames.count == MOST_FRAMES) {
        pop_to(context, 0);
    }
    struct frame frame = {function, link, !link, context->spent};
    if (!link && top(context)) {
        frame.returns_to = top(context)->returns_to;
    }
    APPEND(context->frames, frame);
    function->calls++;
    function->open_calls++;
}

/* The index of the innermost real call's frame. Those above it are tail calls. */
static size_t innermost_call(const struct context *context)
{
    size_t at = context->frames.count - 1;
    while (at && context->frames.at[at].is_tail) {
        at--;
    }
    return at;
}

/* The number of frames up to the innermost of `function`, looking no lower than `floor`; or 0. */
static size_t frames_up_to(const struct context *context, const struct function *function,
                           size_t floor)
{
    for (size_t count = context->frames.count; function->open_calls && count > floor; count--) {
        if (context->frames.at[count - 1].function == function) {
            return count;
        }
    }
    return 0;
}

/* A jump to another function: a tail call, or a way back that is no plain return, like longjmp's.
 */
static void jump(struct context *context, struct function *function, bool to_entry)
{
    size_t count = frames_up_to(context, function, to_entry ? innermost_call(context) : 0);
    if (count) {
        pop_to(context, count);
        function->calls += to_entry;
    } else {
        push(context, function, 0);
    }
}

static void follow(struct context *context, struct function *function, uint32_t address)
{
    bool taken = address != context->last.end, to_entry = address == function->entry;
    const struct frame *frame = top(context);
    if (!frame || (context->link && (to_entry || function != frame->function))) {
        push(context, function, context->link);
        context->link = 0;
    } else if (taken && context->last.is_indirect && address == frame->returns_to) {
        pop_to(context, innermost_call(context));
    } else if (function != frame->function) {
        jump(context, function, to_entry);
    }
}

void calls_run(struct calls *calls, struct function *function, uint32_t address,
               const struct instruction *instructions, size_t count)
{
    struct context *context = current(calls);
    if (!top(context)) {
        follow(context, function, address);
        spend(calls, (struct cost){0, calls->depth ? calls->timing->entry : 0});
    } else {
        /* The refill belongs to the branch, so a call's is the caller's and a return's is not. */
        spend(calls, (struct cost){0, address != context->last.end ? calls->timing->refill : 0});
        follow(context, function, address);
    }
    if (!calls->reached_main && address == function->entry && !strcmp(function->name, "main")) {
        calls->reached_main = true;
        calls->before_main = calls->total;
    }

    struct cost cost = {count, 0};
    for (const struct instruction *at = instructions; at != instructions + count; at++) {
        struct passed next = {end_of(at), sets_link(at), at->effort == EFFORT_WIDE_CALL,
                              at->writes & bit(PC)};
        cost.cycles += cycles_of(calls->timing, at, &context->loaded);
        /* ARMv4T calls through a pointer in two steps: `mov lr, pc` or `bl`, and then `bx`. */
        if (!next.links && !(context->last.links && next.is_indirect)) {
            context->link = 0;
        } else if (next.links || (context->link && !context->last.is_wide_call)) {
            context->link = next.end;
        }
        context->last = next;
    }
    spend(calls, cost);
}

void calls_delay(struct calls *calls, unsigned cycles)
{
    spend(calls, (struct cost){0, cycles});
}

static void close_context(struct context *context)
{
    pop_to(context, 0);
    context->last = (struct passed){0};
    context->loaded = 0;
    context->link = 0;
}

void calls_enter_exception(struct calls *calls)
{
    if (calls->depth + 1 < DEEPEST_NESTING) {
        calls->depth++;
    }
}

void calls_leave_exception(struct calls *calls)
{
    if (calls->depth) {
        spend(calls, (struct cost){0, calls->timing->exit});
        close_context(current(calls));
        calls->depth--;
    }
}

void calls_close(struct calls *calls)
{
    for (; calls->depth; calls->depth--) {
        close_context(current(calls));
    }
    close_context(current(calls));
}
