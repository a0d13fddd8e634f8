/* A panic's report, as crt/report.h defines its line. */
#pragma once

#include "keel/crash.h"

#include "host/util.h"

struct report {
    struct keel_crash crash; /* only `code` unless `has_record` */
    bool has_record;
    const char *message; /* NULL if the line has none */
};

/* Reads `size` bytes, from the '!' to the end of the line. Returns false if they are no report. */
bool report_parse(struct report *report, const char *line, size_t size);

bool record_is_whole(const struct keel_crash *crash);
