/* The result of a check, and its two forms. */
#pragma once

#include "check/report/budget.h"

struct report {
    const struct image *image;
    stacks stacks;
    budget budget;
    struct verdict verdict;
};

/* A function on a deepest path, with the bytes that it adds to it. */
struct step {
    const struct function *function;
    uint64_t bytes;
    bool indirect, recurses;
};
typedef LIST(struct step) steps;

steps deepest_path(const struct function *function);

/* `brief` leaves out the paths of stacks that fit. */
void print_text(const struct report *report, bool brief);
void print_json(const struct report *report);
