/* Every call that only Linux has. A port of the commands to another Unix replaces linux.c. */
#pragma once

/* The path of the program that started this one, or NULL. */
char *parent_path(void);
