/* A run's figures: as a table, as a file, and against a baseline. */
#pragma once

#include "qemu/host/profile/trace.h"

enum figure { FLASH, STACK, HEAP, INSTRUCTIONS, CYCLES, START_INSTRUCTIONS, START_CYCLES, FIGURES };

#define UNKNOWN UINT64_MAX

struct profile {
    const char *machine, *timing;
    uint64_t figures[FIGURES];
    LIST(struct function) functions; /* sorted by name, and those of one name added together */
};

/* Every figure starts unknown. */
struct profile profile_new(const char *machine);

/* Keeps the larger of the two. */
void profile_raise(struct profile *profile, enum figure figure, uint64_t value);

void profile_add_trace(struct profile *profile, const struct trace *trace);

void profile_print(const struct profile *profile);

/* docs/profiling.md gives the format. Loading dies, naming the line, on a bad file. */
void profile_save(const struct profile *profile, const char *path);
struct profile profile_load(const char *path);

/* Prints each figure that is more than `tolerance` per cent worse, and returns false if any is. */
bool profile_holds(const struct profile *profile, const struct profile *baseline, double tolerance);
