/* stdin as the far end of the board's UART. */
#pragma once

#include <stdbool.h>

/* False for a terminal that belongs to another job, where reading would stop this one. */
bool terminal_is_readable(void);

/* If stdin is a terminal, passes on each key at once and leaves echoing to the program, as a serial
 * terminal does. Ctrl-C still ends the run. */
void terminal_go_serial(void);

/* Exit does this too. A signal handler may call it. */
void terminal_restore(void);
