/* Moves bytes between QEMU, the user and a debugger while the machine runs. */
#pragma once

#include "qemu/host/console.h"
#include "qemu/host/log.h"
#include "qemu/host/machine.h"
#include "qemu/host/relay.h"

struct traffic {
    struct machine *machine;
    struct console *console;
    struct log log;
    struct relay input, from_debugger, to_debugger;
    double input_from;
    bool has_debugger, ended;
};

/* Seconds on a clock that never steps. It stands still while output is passed on, so that a pager
 * or another slow reader does not use up the program's time. */
double now(void);

/* Takes in what QEMU said while it started. */
void traffic_open(struct traffic *traffic, struct machine *machine, struct console *console);

/* Gives the stub to a debugger for the rest of the run. */
void traffic_join_debugger(struct traffic *traffic, int connection);

/* Waits for something to do, until the time `until` at most, and does it. Returns true if the
 * machine has stopped or QEMU has gone. */
bool traffic_serve(struct traffic *traffic, double until);

/* Take in all that a stopped machine has sent, and all that a QEMU that is exiting will send. */
void traffic_drain(struct traffic *traffic);
void traffic_drain_to_end(struct traffic *traffic);
