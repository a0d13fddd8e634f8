/* Faults of the link that have nothing to do with the stack. */
#pragma once

#include "check/facts/facts.h"
#include "host/link_faults.h"

/* `inputs` are the link's objects and libraries, if the user gave them. Dies at a bad one. */
void audit(struct program *program, strings inputs, facts all, struct verdict *verdict);

/* The rest is for the audit's own files. */
struct audit {
    struct program *program;
    facts facts;
    input_symbols inputs;
    const char *target; /* NULL if keel did not link the image */
    bool has_keels_start;
    struct verdict *verdict;
};

void report(struct audit *audit, const char *allowed_as, struct finding finding);
void report_faults(struct audit *audit, link_faults faults);

input_symbols read_inputs(strings paths);
void check_handlers(struct audit *audit);
void check_heaps(struct audit *audit);
void check_instructions(struct audit *audit);
void check_ram_functions(struct audit *audit);
