/* Printing text and integers, to a buffer and to the console. */
#include <stdio.h>

#include "bench/workload.h"
#include "sink.h"

#define LINE "%u motor=%s speed=%6d flags=%04x\n"
#define PARAGRAPH                                                                                  \
    "Calibration ended. Turn each wheel by hand, then send 'go' to start the motors.\n"

static char buffer[256];

MEASURED int call_snprintf_number(int number)
{
    return snprintf(buffer, sizeof buffer, "%d", number);
}

MEASURED int call_snprintf_integers(unsigned time, const char *motor, int speed, unsigned flags)
{
    return snprintf(buffer, sizeof buffer, LINE, time, motor, speed, flags);
}

MEASURED int call_printf_integers(unsigned time, const char *motor, int speed, unsigned flags)
{
    return printf(LINE, time, motor, speed, flags);
}

MEASURED int call_snprintf_text(void)
{
    return snprintf(buffer, sizeof buffer, PARAGRAPH "%s", PARAGRAPH);
}

MEASURED int call_puts(void)
{
    return puts("left motor stalled");
}

int main(void)
{
    restart_random();
    /* newlib sets its buffer up on first use, which is no part of a call's usual cost. */
    int wrong = puts("") < 0;
    for (int round = 0; round < 60; round++) {
        unsigned time = random_in(0, 60000) * 1000, flags = random_in(0, 4095);
        const char *motor = round % 2 ? "left" : "right";
        int speed = (int)random_in(0, 6000) - 3000;
        wrong |= call_snprintf_integers(time, motor, speed, flags) !=
                 call_printf_integers(time, motor, speed, flags);
        wrong |= call_snprintf_number(speed) < 1 || (buffer[0] == '-') != (speed < 0);
        wrong |= call_snprintf_text() != 2 * (sizeof PARAGRAPH - 1) || call_puts() < 0;
    }
    return wrong;
}
