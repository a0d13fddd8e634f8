#include <stdlib.h>
#include <unistd.h>

#include "crt/runtime.h"

/* Only a program that registers a handler loads this. The Arm ELF ABI has the linker remove a call
 * to a weak function that is absent. */
void __keel_run_exit_handlers(void) __attribute__((weak));

/* Weak, since a program's own script may have no such array. */
extern void (*const __fini_array_start[])(void) __attribute__((weak));
extern void (*const __fini_array_end[])(void) __attribute__((weak));

REPLACEABLE void exit(int status)
{
    /* A fini function may be the first to reach a local static, so handlers run after each. */
    for (void (*const *entry)(void) = __fini_array_end;; (*--entry)()) {
        __keel_run_exit_handlers();
        if (entry == __fini_array_start) {
            _Exit(status);
        }
    }
}

/* A program may define either of these two, and the other then leads to it. */
_Noreturn void __keel_exit_now(int status)
{
    port_check_stacks();
    _exit(status);
}
REPLACEABLE _Noreturn void _Exit(int status) ALIAS(__keel_exit_now);

REPLACEABLE void _exit(int status)
{
    if (_Exit != __keel_exit_now) {
        _Exit(status);
    }
    for (;;) {
        port_idle();
    }
}

REPLACEABLE void abort(void)
{
    PANIC(KEEL_PANIC_ABORT, NULL, 0, CALLER);
}
