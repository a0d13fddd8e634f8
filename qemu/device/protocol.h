/* What the test framework and keel-run share. Around each test, the console carries
 *
 *     MARK '#' NUMBER ' ' NAME '\n'  ...  MARK '#' VERDICT '\n'
 *
 * which TAP readers ignore and keel-run takes out. If a run ends in between, keel-run gives that
 * test's result itself and starts the image again, with the next number in RESTART_SECTION.
 * A verdict outside a test is that of a check in a handler or a destructor, and fails the run.
 *
 * The sanitizer's notes are lines of MARK '@' TEXT. In those, and in its panics' messages, a call
 * is
 * "; LABEL @{WORDS}": in hexadecimal, its return address and SP, then the callers above, each
 * packed as crt/report.h says. */
#pragma once

#include "crt/report.h"

enum {
    TEST_MARK = '#',
    NOTE_MARK = '@',
    TEST_PASSED = '+',
    TEST_FAILED = '-',
    TEST_STRANDED = '~' /* before a verdict: the program cannot go on, and needs a restart */
};

#define TRACE_OPENS  "@{"
#define TRACE_CLOSES "}"

#define LIST_OPTION "--list"

/* One constant word: the number of the first test to run. A section's name outlives `strip`. */
#define RESTART_SECTION "keel_test_restart"

/* An image has these if it has any test, and if it has any check. */
#define PRESENT_SECTION "keel_test_present"
#define CHECKS_SECTION  "keel_test_checks"
