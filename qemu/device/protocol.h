/* What the test framework and keel-run share. Around each test, the console carries
 *
 *     MARK '#' NUMBER ' ' NAME '\n'  ...  MARK '#' VERDICT '\n'
 *
 * which TAP readers ignore and keel-run takes out. If a run ends in between, keel-run gives that
 * test's result itself and starts the image again, with the next number in RESTART_SECTION.
 * A verdict outside a test is that of a check in a handler or a destructor, and fails the run. */
#pragma once

#include "crt/report.h"

enum {
    TEST_MARK = '#',
    TEST_PASSED = '+',
    TEST_FAILED = '-',
    TEST_STRANDED = '~' /* before a verdict: the program cannot go on, and needs a restart */
};

#define LIST_OPTION "--list"

/* One constant word: the number of the first test to run. A section's name outlives `strip`. */
#define RESTART_SECTION "keel_test_restart"
