/* KEEL_EXPECT_PANIC. Linking this file diverts the panic path. */
#include <keel/heap.h>

#include "crt/panic.h"
#include "qemu/device/framework.h"

void __keel_expect_panic(struct __keel_expectation *expectation, int code, const char *file,
                         const char *what)
{
    expectation->code = code;
    expectation->file = file;
    expectation->what = what;
    expectation->context = __keel_test_context();
    __keel_test_note_stacks(expectation);
    expectation->heap_used = keel_heap_used();
    expectation->outer = __keel_test_state.expectation;
    expectation->mask = port_mask();
    __keel_test_state.expectation = expectation;
    port_restore(expectation->mask);
}

void __keel_end_expectation(struct __keel_expectation *expectation)
{
    if (__keel_test_state.expectation == expectation) {
        __keel_test_state.expectation = expectation->outer;
        __keel_test_fail(expectation->file, expectation->what);
    }
}

void __keel_panic_finish(void)
{
    struct __keel_expectation *expected = __keel_test_state.expectation;
    if (!expected || !__keel_panic_recover(expected->code)) {
        __keel_panic_steps();
    }
    /* Only a return from the handler would tell the interrupt controller that it is over. */
    if (__keel_test_context() != expected->context) {
        __keel_test_mark_end(true);
        __keel_stop();
    }
    __keel_test_mend_core(expected);
}

void __keel_test_resume(struct __keel_expectation *expected)
{
    __keel_test_state.expectation = expected->outer;
    /* The statement had no chance to free what it held. */
    size_t used = keel_heap_used();
    __keel_test_state.heap_allowed += used > expected->heap_used ? used - expected->heap_used : 0;
    port_restore(expected->mask);
    longjmp(expected->resume, 1);
}
