/* A program's stack, as far as it can be seen: in a stopped machine, or in a crash record. */
#pragma once

#include "crt/report.h"
#include "host/image.h"
#include "qemu/host/stub.h"

struct stack_word {
    uint32_t address, value;
};

struct stack_view {
    struct stub *stub;             /* or NULL */
    LIST(struct stack_word) words; /* those that the record holds, from the lowest */
};

struct stack_view stack_view(const struct image *image, struct stub *stub,
                             const struct keel_crash *crash);

/* Returns false if the word cannot be seen. */
bool stack_read(const struct stack_view *stack, uint32_t address, uint32_t *word);
