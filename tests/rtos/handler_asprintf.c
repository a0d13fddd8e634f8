// An asprintf that fails in a handler leaves the errno of the code that it interrupted alone.
// boards: lm3s6965evb
// flags: -Os -g -lc_nano
#define _GNU_SOURCE
#include <errno.h>
#include <keel/test.h>
#include <stdio.h>

#include "support/machine.h"

static volatile int seen_in_handler;

void INTERRUPT_HANDLER(void)
{
    clear_interrupt();
    char *text;
    seen_in_handler = asprintf(&text, "%100000d", 1) < 0 ? errno : 0;
}

KEEL_TEST(the_handler_alone_sees_the_error)
{
    errno = EDOM;
    raise_interrupt();
    KEEL_CHECK_EQ(seen_in_handler, ENOMEM);
    KEEL_CHECK_EQ(errno, EDOM);
}
