/* --expect: the program's output against a file. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

struct expectation {
    const char *path;
    FILE *output; /* takes a copy of what the program prints */
    char *wanted, *got;
    size_t wanted_size, got_size;
};

/* Dies if the file cannot be read. */
struct expectation *expectation_new(const char *path);

/* Prints a diff on stderr if it is not met. Line ends are not compared. */
bool expectation_is_met(struct expectation *expectation);
