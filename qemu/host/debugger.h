/* --gdb: a Unix socket, in a folder that only this user can enter, for one debugger. */
#pragma once

/* Prints the command that attaches, waits for it, and returns the connection. */
int debugger_await(const char *image);

/* Removes the socket, if it is there. A signal handler may call this. */
void debugger_clean_up(void);
