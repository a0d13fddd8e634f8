/* A panic's report, as crt/report.h defines its line. */
#pragma once

#include "crt/report.h"
#include "host/util.h"

struct report {
    struct keel_crash crash; /* `code`, the first `words` words, and zeros */
    size_t words;
    const char *message; /* NULL if the line has none */
};

/* Whether the report reaches the end of that member of the record. */
#define HAS(report, member)                                                                        \
    (4 * (report)->words >= offsetof(struct keel_crash, member) + sizeof((report)->crash.member))

/* Reads `size` bytes, from the '!' to the end of the line. Returns false if they are no report. */
bool report_parse(struct report *report, const char *line, size_t size);
