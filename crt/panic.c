/* The ways in which code raises a panic. Each leads to the core's raise.S. */
#include "crt/panic.h"

/* __keel_panic by another name. The operands are passed on the stack. */
_Noreturn void __keel_panic_with(int code, const char *message, uintptr_t detail, const void *pc,
                                 struct operands operands);

void __keel_assert_failed(const char *file, int line, const char *expression, const void *pc)
{
    __keel_panic_with(KEEL_PANIC_ASSERT, expression, (uintptr_t)line, pc,
                      (struct operands){{(uintptr_t)file, 0, 0, 0}});
}

void __keel_exception_with(const char *format, struct operands operands, const void *pc)
{
    __keel_panic_with(KEEL_PANIC_EXCEPTION, format, 1, pc, operands);
}

void keel_panic(int code, const char *message)
{
    PANIC(code, message, 0, CALLER);
}

void __keel_panic_record(const struct panic_call *call)
{
    struct keel_crash *crash = __keel_panic_begin(call->code);
    if (!crash || KEEL_SMALL) {
        return;
    }
    crash->message = call->message;
    crash->detail = call->detail;
    crash->pc = call->pc;
    crash->sp = (uintptr_t)call->sp;
    if (call->detail && (call->code == KEEL_PANIC_ASSERT || call->code == KEEL_PANIC_EXCEPTION)) {
        *(struct operands *)crash->r = *(const struct operands *)call->sp;
    }
}

KEEL_STACK_FACT("panic abort");
KEEL_STACK_FACT("panic keel_panic");
KEEL_STACK_FACT("panic __keel_panic");
KEEL_STACK_FACT("panic __keel_assert_failed");
KEEL_STACK_FACT("panic __keel_exception_with");
