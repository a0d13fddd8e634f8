/* Follows calls and returns through a run, and bills each function. */
#pragma once

#include "host/image.h"
#include "qemu/host/profile/cycles.h"

struct cost {
    uint64_t instructions, cycles;
};

struct function {
    const char *name;
    uint32_t entry;
    uint64_t calls;
    struct cost total, worst; /* with what it calls, and without what interrupts it */
    uint64_t self_cycles;
    size_t open_calls;
};

struct frame {
    struct function *function;
    uint32_t returns_to;
    bool is_tail; /* entered by a jump, so it returns for its caller too */
    struct cost began;
};

/* What the latest instruction means for the next. */
struct passed {
    uint32_t end;
    bool links, is_wide_call;
    bool is_indirect; /* if it has jumped, it may be a return */
};

/* The program's thread, or one interrupt. */
struct context {
    LIST(struct frame) frames;
    struct cost spent;
    struct passed last;
    unsigned loaded; /* for cycles_of */
    uint32_t link;   /* the return address, while a call is being made */
};

enum { DEEPEST_NESTING = 64 };

struct calls {
    const struct timing *timing;
    struct cost total, before_main;
    bool reached_main;
    size_t depth;
    struct context contexts[DEEPEST_NESTING];
};

/* `count` instructions have run in a row from `address`, within `function`. */
void calls_run(struct calls *calls, struct function *function, uint32_t address,
               const struct instruction *instructions, size_t count);

/* Adds to the cycles of what has just run. */
void calls_delay(struct calls *calls, unsigned cycles);

void calls_enter_exception(struct calls *calls);
void calls_leave_exception(struct calls *calls);

/* Ends every open call, as a reset or the end of the run does. */
void calls_close(struct calls *calls);
