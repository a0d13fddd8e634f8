/* What the panic path's own parts share.
 *
 * A fault enters through the core's fault.c, and a call through its raise.S. Either starts the
 * record and ends in __keel_panic_finish: privileged, masked, and on a stack of keel's. */
#pragma once

#include <keel/crash.h>
#include <stdbool.h>

#include "crt/opaque.h"
#include "crt/panic_tasks.h"
#include "crt/runtime.h"

extern struct keel_crash __keel_crash;

/* What the panic under way does next. Any other value means calm, and these are unlikely ones,
 * since the bug that ends in a panic may have written over the variable. --small has no record,
 * and so neither a trace nor a time. */
enum stage {
    CALM,
    TO_TRACE = 0xe8,
    TO_HOOK = TO_TRACE + !KEEL_SMALL,
    TO_HOOK_AGAIN,
    TO_CLOCK,
    TO_REPORT = TO_CLOCK + !KEEL_SMALL,
    TO_STOP,
};
extern struct panic_state {
    uint32_t stage;
    int code;
    uint32_t interrupted_at; /* the stage at the last exception within this panic */
} __keel_panic_state;

INLINE bool is_panicking(void)
{
    return __keel_panic_state.stage / 8 == TO_TRACE / 8;
}

/* Starts a record and returns it. Within a panic, whose record stands, it returns NULL. Under
 * --small, the result is only to be compared with NULL. */
struct keel_crash *__keel_panic_begin(int code);

/* The arguments of __keel_panic, and its caller's stack, which may hold a struct operands. These
 * are r0 to r3 and r12 at __keel_panic_trap, so an exception's frame is one of these. */
struct panic_call {
    int code;
    uint32_t message, detail, pc;
    const uint32_t *sp;
};
void __keel_panic_record(const struct panic_call *call);

/* Where a caller that cannot mask interrupts takes a fault, and so becomes privileged. */
extern const char __keel_panic_trap[];

/* Does whatever the panic under way has not yet tried. */
_Noreturn void __keel_panic_finish(void);

/* KEEL_EXPECT_PANIC replaces __keel_panic_finish and uses these. The first is the original. The
 * second, if the panic under way is new and has this code, calls the hook and ends the panic. */
_Noreturn void __keel_panic_steps(void);
bool __keel_panic_recover(int code);

/* Adds the build and the calls to the record. */
void __keel_record_scene(struct keel_crash *crash);

/* Writes the report line, starting with `mark`, and with the first `words` of `crash`. */
void __keel_report(uint32_t mark, int code, const struct keel_crash *crash, size_t words);

/* Exits, resets or halts, as the link chose. */
_Noreturn void __keel_stop(void);

/* Makes .noinit reach RAM. It does nothing on a core without a data cache. */
void __keel_write_back(void);

extern uint32_t __stack_bottom[], __stack_top[];
