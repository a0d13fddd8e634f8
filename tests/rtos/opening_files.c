// A second task opens a stream at each instruction of the first's opening of one.
// boards: lm3s6965evb microbit versatilepb
// flags: -Os -g -lc_nano
#define _GNU_SOURCE
#include <stdio.h>

#include "abi/support/sweep.h"
#include "rtos/support/kernel.h"

static struct task *rival;

/* If both tasks were given one stream, the other has since closed it. */
static void keep_one_open(void)
{
    for (FILE *kept = fdopen(1, "w");;) {
        FILE *next = fdopen(1, "w");
        REQUIRE(next && kept->_flags && next != kept);
        fclose(kept);
        kept = next;
        rival->keel->waits_on = NULL;
        rival->state = BLOCKED;
        reschedule();
    }
}

static void open_and_close(void)
{
    fclose(fdopen(1, "w"));
}

static void wake_rival(void)
{
    start_task(rival);
}

KEEL_TEST(two_tasks_never_get_one_stream)
{
    keel_test_allow_leaks();
    rival = new_task("rival", TEST_PRIORITY + 1, keep_one_open);
    wake_rival();
    sweep(open_and_close, wake_rival);
}
