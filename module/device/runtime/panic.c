/* A failure inside a module is the host's failure. */
#include <stdlib.h>

#include "crt/runtime.h"

_Noreturn void keel_host_panic(int code, const char *message, uintptr_t detail, const void *pc);
_Noreturn void keel_host_assert(const char *file, int line, const char *expression, const void *pc);

void __keel_panic(int code, const char *message, uintptr_t detail, const void *pc)
{
    keel_host_panic(code, message, detail, pc);
}

void __keel_assert_failed(const char *file, int line, const char *expression, const void *pc)
{
    keel_host_assert(file, line, expression, pc);
}

void __keel_exception_with(const char *format, struct operands operands, const void *pc)
{
    (void)operands;
    keel_host_panic(KEEL_PANIC_EXCEPTION, format, 0, pc);
}

void __keel_fail(int code)
{
    keel_host_panic(code, NULL, 0, CALLER);
}

void keel_panic(int code, const char *message)
{
    keel_host_panic(code, message, 0, CALLER);
}

REPLACEABLE void abort(void)
{
    keel_host_panic(KEEL_PANIC_ABORT, NULL, 0, CALLER);
}
