/* Switches between tasks, on the tests' scheduler. */
#include <keel/task.h>

#include "bench/workload.h"

MEASURED void call_keel_task_switch(struct keel_task *next, uintptr_t sp)
{
    keel_task_switch(next, sp);
}

#define keel_task_switch call_keel_task_switch
#include "tests/rtos/support/kernel.h"

enum { TURNS = 200 };

static volatile uint32_t signal_word;
static volatile int woken;

static void sleeper(void)
{
    for (;; woken++) {
        keel_kernel_wait(&signal_word, 0, KEEL_FOREVER, NULL);
    }
}

KEEL_TEST(each_wake_switches_there_and_back)
{
    spawn("sleeper", TEST_PRIORITY + 1, sleeper);
    for (int turn = 0; turn < TURNS; turn++) {
        keel_kernel_wake(&signal_word, false);
    }
    REQUIRE(woken == TURNS);
}
