/* The course of a panic. Each stage may fail in turn, and the failure then comes back here and goes
 * on with the next, so the stop is reached unless the program's hook or console hangs. */
#include "crt/panic.h"
#include "crt/report.h"

#pragma weak __keel_record_task

struct panic_state __keel_panic_state;
KEEL_STACK_FACT("recursion keel_on_panic 2 __keel_panic_steps");
KEEL_STACK_FACT("recursion keel_on_panic 1 __keel_panic_recover");
KEEL_STACK_FACT("recursion keel_console_write 1 __keel_panic_steps");
KEEL_STACK_FACT("recursion keel_clock_us 1 __keel_panic_steps");
KEEL_STACK_FACT("recursion __keel_record_task 1 __keel_panic_steps");
KEEL_STACK_FACT("recursion __keel_record_scene 1 __keel_panic_steps");
KEEL_STACK_FACT("recursion __keel_report 1 __keel_panic_steps");

struct keel_crash *__keel_panic_begin(int code)
{
    struct panic_state *state = &__keel_panic_state;
    if (is_panicking()) {
        /* A hook that ran out of stack, or met an NMI, has not failed by its own fault. */
        if (state->stage == TO_HOOK_AGAIN && code != KEEL_PANIC_STACK_OVERFLOW &&
            code != KEEL_PANIC_UNHANDLED) {
            state->stage = TO_CLOCK;
        }
        return NULL;
    }
    state->stage = TO_TRACE;
    state->code = code;
    if (KEEL_SMALL) {
        return (void *)state;
    }
    struct keel_crash *crash = OPAQUE(&__keel_crash);
    for (uint32_t *word = OPAQUE((uint32_t *)(crash + 1)); word != &crash->format;) {
        *--word = 0;
    }
    crash->format = KEEL_CRASH_FORMAT;
    crash->code = (uint32_t)code;
    crash->exception = port_exception();
    return crash;
}

/* The record is whole before each stage, in case a watchdog ends that. */
INLINE void seal(struct keel_crash *crash)
{
    uint32_t sum = 0, *word = &crash->format;
    for (; word != &crash->last_checksum; sum = sum * 31 + *word++) {
        if (word == &crash->checksum) {
            *word = sum;
        }
    }
    *word = sum;
    __keel_write_back();
}

INLINE void call_hook(const struct panic_state *state, const struct keel_crash *crash)
{
    keel_on_panic(state->code, KEEL_SMALL ? NULL : (const char *)crash->message);
}

/* The script makes this the program's keel_clock_us, or else __keel_no_clock. */
uint64_t __keel_crash_clock(void);

uint64_t __keel_no_clock(void)
{
    return 0;
}

INLINE void record_time(struct keel_crash *crash)
{
    uint64_t time = __keel_crash_clock();
    crash->time[0] = (uint32_t)time;
    crash->time[1] = (uint32_t)(time >> 32);
}

void __keel_panic_steps(void)
{
    struct keel_crash *crash = KEEL_SMALL ? NULL : OPAQUE(&__keel_crash);
    struct panic_state *state = OPAQUE(&__keel_panic_state);
    for (;;) {
        if (!KEEL_SMALL) {
            seal(crash);
        }
        uint32_t stage = state->stage++;
        if (!KEEL_SMALL && stage == TO_TRACE) {
            __keel_record_task(crash);
            __keel_record_scene(crash);
        } else if (stage < TO_CLOCK) {
            call_hook(state, crash);
            state->stage = TO_CLOCK;
            if (!KEEL_SMALL) {
                crash->hook_finished = 1;
            }
        } else if (!KEEL_SMALL && stage == TO_CLOCK) {
            record_time(crash);
        } else if (stage == TO_REPORT) {
            __keel_report(REPORT_MARK, state->code, crash, CRASH_WORDS);
        } else {
            state->stage = TO_STOP;
            __keel_stop();
        }
    }
}
REPLACEABLE _Noreturn void __keel_panic_finish(void) ALIAS(__keel_panic_steps);

bool __keel_panic_recover(int code)
{
    if (__keel_panic_state.stage != TO_TRACE || __keel_panic_state.code != code) {
        return false;
    }
    if (!KEEL_SMALL) {
        seal(&__keel_crash);
    }
    __keel_panic_state.stage = TO_CLOCK;
    call_hook(&__keel_panic_state, &__keel_crash);
    __keel_panic_state.stage = CALM;
    return true;
}
