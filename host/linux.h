/* Every call that only Linux has. A port of the commands to another Unix replaces system/linux.c.
 */
#pragma once

#include <stdbool.h>

/* The path of the program that started this one, or NULL. */
char *parent_path(void);

/* Opens a file that has no name and goes with the process. Returns -1, with errno set, on failure.
 */
int anonymous_file(bool outlives_exec);

/* Has this process killed when its parent ends, even by SIGKILL. */
void end_with_parent(void);

/* Lets a pipe hold `size` bytes, if the system allows it. */
void widen_pipe(int pipe, int size);
