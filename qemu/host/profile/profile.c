#include "qemu/host/profile/profile.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/demangle.h"
#include "qemu/host/explain/place.h"

static const char *const titles[FIGURES] = {
    "flash bytes", "peak stack bytes",         "peak heap bytes",   "instructions",
    "cycles",      "instructions before main", "cycles before main"};

struct profile profile_new(const char *machine)
{
    struct profile profile = {.machine = machine};
    memset(profile.figures, 0xff, sizeof profile.figures);
    return profile;
}

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

void profile_raise(struct profile *profile, enum figure figure, uint64_t value)
{
    uint64_t *known = &profile->figures[figure];
    *known = *known == UNKNOWN ? value : larger(*known, value);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct function *)a)->name, ((const struct function *)b)->name);
}

static int by_cycles(const void *a, const void *b)
{
    uint64_t left = ((const struct function *)a)->total.cycles;
    uint64_t right = ((const struct function *)b)->total.cycles;
    return left != right ? (left < right) - (left > right) : by_name(a, b);
}

static void add_function(struct profile *profile, const struct function *more)
{
    size_t i = 0;
    while (i < profile->functions.count && by_name(&profile->functions.at[i], more) != 0) {
        i++;
    }
    if (i == profile->functions.count) {
        APPEND(profile->functions, (struct function){.name = more->name});
    }
    struct function *sum = &profile->functions.at[i];
    sum->calls += more->calls;
    sum->self_cycles += more->self_cycles;
    sum->total.instructions += more->total.instructions;
    sum->total.cycles += more->total.cycles;
    sum->worst.instructions = larger(sum->worst.instructions, more->worst.instructions);
    sum->worst.cycles = larger(sum->worst.cycles, more->worst.cycles);
}

void profile_add_trace(struct profile *profile, const struct trace *trace)
{
    const struct calls *calls = &trace->calls;
    profile->timing = calls->timing->name;
    profile->figures[INSTRUCTIONS] = calls->total.instructions;
    profile->figures[CYCLES] = calls->total.cycles;
    if (calls->reached_main) {
        profile->figures[START_INSTRUCTIONS] = calls->before_main.instructions;
        profile->figures[START_CYCLES] = calls->before_main.cycles;
    }
    for (size_t i = 0; i <= trace->image->symbols.count; i++) {
        if (trace->functions[i].calls) {
            add_function(profile, &trace->functions[i]);
        }
    }
    qsort(profile->functions.at, profile->functions.count, sizeof(struct function), by_name);
}

static double mean(uint64_t total, const struct function *function)
{
    return (double)total / (double)function->calls;
}

void profile_print(const struct profile *profile)
{
    size_t count = profile->functions.count;
    struct function *rows = allocate(count, sizeof *rows);
    memcpy(rows, profile->functions.at, count * sizeof *rows);
    qsort(rows, count, sizeof *rows, by_cycles);
    strings names = {0};
    for (size_t i = 0; i < count; i++) {
        APPEND(names, rows[i].name);
    }
    names = demangle(names);

    fprintf(stderr, "keel-run: profile, with cycles modelled on %s\n", profile->timing);
    fprintf(stderr, "%9s %21s %21s %23s\n", "", "instructions a call", "cycles a call",
            "all cycles");
    fprintf(stderr, "%9s %11s %9s %11s %9s %11s %11s  function\n", "calls", "mean", "worst", "mean",
            "worst", "total", "self");
    for (size_t i = 0; i < count; i++) {
        const struct function *row = &rows[i];
        fprintf(stderr,
                "%9" PRIu64 " %11.1f %9" PRIu64 " %11.1f %9" PRIu64 " %11" PRIu64 " %11" PRIu64
                "  %s\n",
                row->calls, mean(row->total.instructions, row), row->worst.instructions,
                mean(row->total.cycles, row), row->worst.cycles, row->total.cycles,
                row->self_cycles, names.at[i]);
    }
    for (int i = 0; i < FIGURES; i++) {
        if (profile->figures[i] != UNKNOWN) {
            fprintf(stderr, "%9" PRIu64 " %s\n", profile->figures[i], titles[i]);
        }
    }
    free(rows);
}

static bool holds(const char *function, const char *title, double now, double before,
                  double tolerance)
{
    if (now <= before * (1 + tolerance / 100)) {
        return true;
    }
    strings name = {0};
    APPEND(name, function ?: "");
    fprintf(stderr, "keel-run: regression: %s%s%s rose from %.10g to %.10g\n", title,
            function ? " of " : "", demangle(name).at[0], before, now);
    return false;
}

static bool function_holds(const struct function *now, const struct function *before,
                           double tolerance)
{
    const struct {
        const char *title;
        double now, before;
    } pairs[] = {
        {"calls", (double)now->calls, (double)before->calls},
        {"mean instructions", mean(now->total.instructions, now),
         mean(before->total.instructions, before)},
        {"worst instructions", (double)now->worst.instructions, (double)before->worst.instructions},
        {"mean cycles", mean(now->total.cycles, now), mean(before->total.cycles, before)},
        {"worst cycles", (double)now->worst.cycles, (double)before->worst.cycles}};
    bool all = true;
    for (size_t i = 0; i < COUNT(pairs); i++) {
        all &= holds(now->name, pairs[i].title, pairs[i].now, pairs[i].before, tolerance);
    }
    return all;
}

bool profile_holds(const struct profile *profile, const struct profile *baseline, double tolerance)
{
    bool all = true;
    for (int i = 0; i < FIGURES; i++) {
        uint64_t now = profile->figures[i], before = baseline->figures[i];
        if (now == UNKNOWN && before != UNKNOWN) {
            fprintf(stderr, "keel-run: the baseline has %s, which this run lacks\n", titles[i]);
            all = false;
        } else if (before != UNKNOWN) {
            all &= holds(NULL, titles[i], (double)now, (double)before, tolerance);
        }
    }
    for (size_t i = 0; i < baseline->functions.count; i++) {
        const struct function *before = &baseline->functions.at[i];
        const struct function *now =
            bsearch(before, profile->functions.at, profile->functions.count, sizeof *now, by_name);
        all &= !now || function_holds(now, before, tolerance);
    }
    return all;
}
