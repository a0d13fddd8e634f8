/* One QEMU process. It never outlives keel-run. */
#pragma once

#include <signal.h>

#include "qemu/host/board.h"
#include "qemu/host/stub.h"

struct machine_setup {
    const struct board *board;
    int memory;      /* the ELF file to load */
    bool uart_input; /* whether input goes to the UART, not to semihosting */
    bool trace;      /* whether the log lists every block of code as it runs */
};

struct machine {
    struct stub stub;
    int output; /* semihosting's and the first UART's, in the order written */
    int log;    /* QEMU's own words */
    int uart;   /* takes the UART's input, or is -1 */
};

/* Starts QEMU, stopped before the first instruction. Dies if it is not installed. */
struct machine machine_start(const struct machine_setup *setup);

void machine_kill(void);

/* Waits for QEMU to end, and says how it did. */
siginfo_t machine_wait(void);

/* Ends QEMU if it is still there, and closes the files. */
void machine_finish(struct machine *machine);
