/* Turns the core's state at an exception into the crash record. */
#include "crt/panic.h"
#include "modes.h"

#pragma weak __keel_blame_task

struct saved {
    uint32_t r[4], r12, pc;
};

struct banked {
    uint32_t psr, sp, lr;
};

/* The interrupt controller's pending lines, where the part's option object knows them. */
REPLACEABLE uint32_t __keel_pending_interrupts(void)
{
    return 0;
}

static int cause_of(uint32_t vector, const struct banked *mode)
{
    if (vector == VECTOR_SWI || vector == VECTOR_IRQ || vector == VECTOR_FIQ) {
        return KEEL_PANIC_UNHANDLED;
    }
    bool overflow = vector == DEAD_CANARY || mode->sp < (uintptr_t)__stack_bottom + PUSH_SLACK;
    return overflow ? KEEL_PANIC_STACK_OVERFLOW : KEEL_PANIC_FAULT;
}

void __keel_capture_fault(uint32_t vector, const struct saved *saved, const struct banked *mode)
{
    if (saved->pc == (uintptr_t)__keel_panic_trap + 4) {
        __keel_panic_record((const struct panic_call *)saved);
        return;
    }
    int code = cause_of(vector, mode);
    if (code == KEEL_PANIC_FAULT) {
        code = __keel_blame_task(code, mode->sp, 0);
    }
    struct keel_crash *crash = __keel_panic_begin(code);
    if (!crash || KEEL_SMALL) {
        return;
    }
    for (int i = 0; i < 4; i++) {
        crash->r[i] = saved->r[i];
    }
    crash->r12 = saved->r12;
    crash->lr = mode->lr;
    crash->pc = saved->pc;
    crash->psr = mode->psr;
    crash->sp = mode->sp;
    crash->exception = vector == DEAD_CANARY ? 0 : vector;
    if (vector == VECTOR_UNDEFINED || vector == VECTOR_SWI) {
        crash->pc -= mode->psr & PSR_THUMB ? 2 : 4;
    } else if (vector == VECTOR_IRQ || vector == VECTOR_FIQ) {
        crash->detail = __keel_pending_interrupts();
    }
}
