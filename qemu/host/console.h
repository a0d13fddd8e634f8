/* Passes the program's output to stdout, less the lines that are meant for keel-run. */
#pragma once

#include <stdio.h>

#include "qemu/host/explain/report.h"
#include "qemu/host/tests.h"

struct console {
    struct tests *tests;
    const struct image *sanitized; /* the image, if its output may hold the sanitizer's notes */
    FILE *copy;                    /* also gets the output, unless it is NULL */

    /* Output may imitate a report, so one counts only while nothing has followed it. Where the
     * program goes on after a panic and nothing else gives that away, the first must be trusted. */
    bool trusting;
    bool has_report;
    struct report report;

    bool within_line;
    LIST(char) held; /* from a mark to the end of its line */
};

void console_feed(struct console *console, const char *bytes, size_t size);

/* Whether the output has shown that the run must end. Later output is dropped. */
bool console_is_closed(const struct console *console);

/* Ends a run's output. What looked like a report is printed after all, unless it `panicked`. */
void console_finish(struct console *console, bool panicked);

/* Ends the program's unfinished line where stderr shares a terminal with it. */
void console_make_way(struct console *console);

/* Prints a line of keel-run's own, starting a new one if need be. */
void console_print_line(struct console *console, const char *line);
