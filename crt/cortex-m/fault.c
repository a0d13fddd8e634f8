/* Turns the core's state at a fault, or at an interrupt with no handler, into the crash record. */
#include "crt/panic.h"
#include "fault_status.h"

/* A push that meets the guard leaves SP above it, by less than this once the frame is stacked. */
enum { PUSH_SLACK = 40 };
enum { FRAME_PC = 6, NMI = 2 };

_Noreturn void __keel_leave_exception(uint32_t exc_return);

INLINE uintptr_t process_sp(void)
{
    uintptr_t sp;
    __asm__ volatile("mrs %0, psp" : "=r"(sp));
    return sp;
}

INLINE int cause_of_fault(uintptr_t main_sp, uint32_t status, uint32_t address)
{
    if (main_sp < (uintptr_t)__stack_bottom + PUSH_SLACK || stacking_failed(status) ||
        task_overflowed(process_sp(), address)) {
        return KEEL_PANIC_STACK_OVERFLOW;
    }
    return divided_by_zero(status) ? KEEL_PANIC_DIVIDE_BY_ZERO : KEEL_PANIC_FAULT;
}

INLINE void record_exception(const uint32_t *frame, bool whole, uint32_t status, uint32_t address)
{
    __keel_crash.detail = address;
    __keel_crash.exception = port_exception();
    __keel_crash.sp = (uintptr_t)(frame + FRAME_WORDS);
    fault_record_status(status);
    /* The record lists the registers in the order in which the core stacks them. */
    uint32_t *saved = &__keel_crash.detail + 1;
    for (const uint32_t *end = frame + FRAME_WORDS; whole && frame != end;) {
        *saved++ = *frame++;
    }
}

_Noreturn void __keel_capture_fault(int code, const uint32_t *frame, uintptr_t main_sp,
                                    uint32_t exc_return)
{
    uint32_t status = fault_status(), address = fault_address(status);
    bool whole = frame_is_whole(frame, status);
    if (whole && frame[FRAME_PC] == (uintptr_t)__keel_panic_trap) {
        __keel_panic_record((const struct panic_call *)frame);
    } else if (__keel_panic_begin(
                   code == KEEL_PANIC_FAULT ? cause_of_fault(main_sp, status, address) : code)) {
        if (!KEEL_SMALL) {
            record_exception(frame, whole, status, address);
        }
    } else if (port_exception() == NMI) {
        /* It may be asserted for good, and would then come back at each return from it. */
        __keel_panic_finish();
    }
    __keel_leave_exception(exc_return);
}
