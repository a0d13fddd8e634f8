/* The report for people. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "check/report/report.h"

/* keel's vectors and its way to report a failure are the same in every program. */
static bool is_routine(const struct function *function, steps path)
{
    for (size_t i = 0; i < path.count; i++) {
        if (path.at[i].bytes && !starts_with(path.at[i].function->symbol, "__keel_")) {
            return function->facts.reports_failure;
        }
    }
    return true;
}

static void print_path(steps path)
{
    for (size_t i = 0; i < path.count; i++) {
        const struct step *step = &path.at[i];
        printf("    %10" PRIu64 "  %s%s%s\n", step->bytes, step->function->name,
               step->indirect ? "  [called indirectly]" : "",
               step->recurses ? "  [with recursion]" : "");
    }
}

static void print_entry(const struct entry_point *entry)
{
    const struct depth *depth = entry->function->depth;
    printf("  %s: %s%" PRIu64, entry->function->name, depth->bounded ? "" : "at least ",
           depth->bytes);
    if (depth->bounded && depth->bytes_without_panic < depth->bytes &&
        !entry->function->facts.reports_failure) {
        printf(" (%" PRIu64 " unless it panics)", depth->bytes_without_panic);
    }
    if (entry->frame) {
        printf(" + %" PRIu32 " saved on entry", entry->frame);
    }
    if (entry->counted == 0) {
        fputs(", never at the same time as a deeper one above", stdout);
    } else if (entry->counted > 1) {
        printf(", times %" PRIu32 " vectors", entry->counted);
    }
    putchar('\n');
}

static void print_stack(const struct stack *stack, bool brief)
{
    bool fits = stack->bounded && stack->needed <= stack->size;
    if (fits && stack->is_reserve) {
        return;
    }
    printf("Stack %s: %s %" PRIu64, stack->name,
           stack->bounded ? "needs at most" : "no bound; needs at least", stack->needed);
    printf(stack->has_size ? " of %" PRIu64 " bytes\n" : " bytes\n", stack->size);
    for (size_t i = 0; i < stack->entries.count && !(brief && fits); i++) {
        const struct entry_point *entry = &stack->entries.at[i];
        steps path = deepest_path(entry->function);
        bool is_dull = fits && is_routine(entry->function, path);
        if (entry->counted || !is_dull) {
            print_entry(entry);
        }
        if (!is_dull) {
            print_path(path);
        }
        free(path.at);
    }
    fputs(brief && fits ? "" : "\n", stdout);
}

static void print_budget(budget rows)
{
    printf("%-22s %9s %9s\n", "Budget in bytes", "flash", "RAM");
    for (const struct budget_row *row = rows.at; row != rows.at + rows.count; row++) {
        printf("  %-20s %9s", row->label, row->has_flash ? text("%" PRIu64, row->flash) : "");
        printf(row->has_ram ? " %9" PRIu64 "\n" : "\n", row->ram);
    }
}

static void print_findings(const struct report *report, findings list, const char *level)
{
    for (size_t i = 0; i < list.count; i++) {
        printf("\n%s: %s: %s\n  remedy: %s\n", report->image->path, level, list.at[i].message,
               list.at[i].remedy);
    }
}

void print_text(const struct report *report, bool brief)
{
    for (size_t i = 0; i < report->stacks.count; i++) {
        print_stack(&report->stacks.at[i], brief);
    }
    print_budget(report->budget);
    if (brief && report->verdict.notes.count) {
        printf("Notes: %zu, which `keel-check %s` shows\n", report->verdict.notes.count,
               report->image->path);
    } else {
        print_findings(report, report->verdict.notes, "note");
    }
    print_findings(report, report->verdict.findings, "error");
}
