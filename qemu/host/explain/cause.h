/* A report in words. */
#pragma once

#include "host/image.h"
#include "qemu/host/explain/report.h"

/* One line: what went wrong. */
const char *cause_of(const struct image *image, const struct report *report);

/* Whether the core, not a call, led to the panic. The record's pc is then no return address. */
bool cause_is_exception(const struct keel_crash *crash);

/* A line for each status bit that is set, and lines for the registers. */
strings cause_details(const struct image *image, const struct keel_crash *crash);
