/* How every command reads its arguments. */
#pragma once

#include <getopt.h>

#include "host/util.h"

struct argument {
    const char *name;  /* with its "--"; NULL for a word that is no option */
    const char *value; /* NULL if the option has none */
    int id;            /* the table's `val` */
};

struct command_line {
    LIST(struct argument) arguments; /* in order, up to any "--" */
    strings rest;                    /* after it */
};

/* Reads `words`, which do not include the program's name, by getopt_long's `table`. It answers
 * --help with `usage`, and --version. Dies with the cause on an option that is unknown or
 * abbreviated, since a later option could change what an abbreviation means. The one short
 * option, -o, stands for a table's --output. */
struct command_line command_line_read(const char *command, const char *usage,
                                      const struct option *table, strings words);

/* main's arguments as such words. */
#define WORDS(argc, argv) ((strings){(const char **)(argv) + 1, (size_t)(argc)-1})
