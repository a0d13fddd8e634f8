/* What the parts of the test framework share. They print without stdio, which may be what is under
 * test, and may be linked without floating point. */
#pragma once

#include <keel/test.h>
#include <stdbool.h>

#include "crt/runtime.h"

struct test_state {
    unsigned number;
    const char *name;     /* NULL outside a test */
    volatile bool failed; /* an interrupt handler may check too */
    bool may_leak;
    size_t heap_allowed;
    struct __keel_expectation *expectation;
};

extern struct test_state __keel_test_state;

void __keel_test_print(const char *string);
void __keel_test_print_number(uint64_t number, unsigned base, int least_digits);

/* Fails the running test, and says where in a TAP comment. */
void __keel_test_fail(const char *file, const char *what);

/* Starts the comment that shows operand 0 or 1. */
void __keel_test_print_side(int side);

/* Tells keel-run the running test's verdict. */
void __keel_test_mark_end(bool stranded);

/* Notes which stacks are in use, since a panic moves a task to the main stack. */
void __keel_test_note_stacks(struct __keel_expectation *expectation);

/* Undoes that, and forgets any fault that the core or its stacks still show. Then it calls the
 * second, which leaves the statement that has panicked. */
_Noreturn void __keel_test_mend_core(struct __keel_expectation *expectation);
_Noreturn void __keel_test_resume(struct __keel_expectation *expectation);

/* Differs between the thread and each interrupt handler. */
uint32_t __keel_test_context(void);

/* What is allocated between these two calls is no leak. */
void __keel_test_pause_leak_count(void);
void __keel_test_resume_leak_count(void);

/* Only --sanitize has these. The second tells of the live blocks from since the first. */
void __keel_test_begin_era(void);
void __keel_test_print_leaks(void);
