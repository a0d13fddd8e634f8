/* Turns the core's state at a fault, or at an interrupt with no handler, into the crash record. */
#include "crt/panic.h"
#include "fault_status.h"

#pragma weak __keel_blame_task

/* A push that meets the guard leaves SP above it, by less than this once the frame is stacked. */
enum { PUSH_SLACK = 40 };
enum { FRAME_PC = 6 };

struct __attribute__((may_alias)) frame {
    uint32_t words[FRAME_WORDS];
};

INLINE uintptr_t process_sp(void)
{
    uintptr_t sp;
    __asm__ volatile("mrs %0, psp" : "=r"(sp));
    return sp;
}

INLINE int cause_of_fault(uintptr_t main_sp, uint32_t status, uint32_t address)
{
    int code = divided_by_zero(status) ? KEEL_PANIC_DIVIDE_BY_ZERO : KEEL_PANIC_FAULT;
    if (main_sp < (uintptr_t)__stack_bottom + PUSH_SLACK || stacking_failed(status)) {
        code = KEEL_PANIC_STACK_OVERFLOW;
    }
    return __keel_blame_task(code, process_sp(), address);
}

/* Returns only if the panic should go on outside the exception. */
void __keel_capture_fault(int code, const uint32_t *frame, uintptr_t main_sp)
{
    uint32_t status = fault_status(), address = fault_address(status);
    const uint32_t *saved = frame_is_whole(frame, status) ? frame : NULL;
    if (saved && saved[FRAME_PC] == (uintptr_t)__keel_panic_trap) {
        __keel_panic_record((const struct panic_call *)saved);
        return;
    }
    struct keel_crash *crash = __keel_panic_begin(
        code == KEEL_PANIC_FAULT ? cause_of_fault(main_sp, status, address) : code);
    if (!crash) {
        /* An NMI that stays asserted, or an MPU that forbids keel's code, brings the core straight
         * back. The panic then goes on here, where neither can stop it. */
        if (__keel_panic_state.stage == __keel_panic_state.interrupted_at) {
            __keel_panic_finish();
        }
        __keel_panic_state.interrupted_at = __keel_panic_state.stage;
    } else if (!KEEL_SMALL) {
        crash->detail = address;
        crash->sp = (uintptr_t)(frame + FRAME_WORDS);
        fault_record_status(crash, status);
        /* The record lists the registers in the order in which the core stacks them. */
        if (saved) {
            *(struct frame *)crash->r = *(const struct frame *)saved;
        }
    }
}
