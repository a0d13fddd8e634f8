/* The sanitizer's text, which names calls by the packed words of qemu/device/protocol.h. */
#pragma once

#include "qemu/host/explain/unwind.h"

struct told_call {
    const char *label; /* such as "allocated" */
    backtrace trace;
};

struct telling {
    const char *words; /* the text without the calls */
    LIST(struct told_call) calls;
};

struct telling take_calls_from(const struct image *image, const char *words);
