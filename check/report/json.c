/* The report for CI. Later versions may add keys, but keep the meaning of these. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "check/report/report.h"

/* 0 if the text does not begin with a well-formed character of several bytes. */
static int utf8_length(const unsigned char *c)
{
    int length = *c >= 0xf5 ? 0 : *c >= 0xf0 ? 4 : *c >= 0xe0 ? 3 : *c >= 0xc2 ? 2 : 0;
    for (int i = 1; i < length; i++) {
        unsigned low = i == 1 && *c == 0xe0 ? 0xa0 : i == 1 && *c == 0xf0 ? 0x90 : 0x80;
        unsigned high = i == 1 && *c == 0xed ? 0x9f : i == 1 && *c == 0xf4 ? 0x8f : 0xbf;
        if (c[i] < low || c[i] > high) {
            return 0;
        }
    }
    return length;
}

static void print_string(const char *before, const char *string)
{
    printf(string ? "%s\"" : "%snull", before);
    for (const unsigned char *c = (const unsigned char *)string; c && *c; c++) {
        int length = utf8_length(c);
        if (length) {
            printf("%.*s", length, c);
            c += length - 1;
        } else {
            printf(*c < ' ' || *c > '~' || *c == '"' || *c == '\\' ? "\\u%04x" : "%c", *c);
        }
    }
    fputs(string ? "\"" : "", stdout);
}

static void print_number(const char *key, uint64_t number, bool known)
{
    printf(known ? "\"%s\": %" PRIu64 : "\"%s\": null", key, number);
}

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static const char *comma(size_t index)
{
    return index ? "," : "";
}

static void print_entry(const struct entry_point *entry)
{
    const struct depth *depth = entry->function->depth;
    print_string("\n      {\"name\": ", entry->function->name);
    printf(", \"bounded\": %s, \"depth\": %" PRIu64 ", \"depth_without_panic\": %" PRIu64
           ", \"saved\": %" PRIu32 ", \"counted\": %" PRIu32 ", \"path\": [",
           truth(depth->bounded), depth->bytes, depth->bytes_without_panic, entry->frame,
           entry->counted);
    steps path = deepest_path(entry->function);
    for (size_t i = 0; i < path.count; i++) {
        fputs(comma(i), stdout);
        print_string("\n        {\"function\": ", path.at[i].function->name);
        printf(", \"bytes\": %" PRIu64 ", \"indirect\": %s}", path.at[i].bytes,
               truth(path.at[i].indirect));
    }
    free(path.at);
    fputs("]}", stdout);
}

static void print_stack(const struct stack *stack)
{
    print_string("\n    {\"name\": ", stack->name);
    printf(", \"bounded\": %s, \"needed\": %" PRIu64 ", ", truth(stack->bounded), stack->needed);
    print_number("size", stack->size, stack->has_size);
    fputs(", \"entries\": [", stdout);
    for (size_t i = 0; i < stack->entries.count; i++) {
        fputs(comma(i), stdout);
        print_entry(&stack->entries.at[i]);
    }
    fputs("]}", stdout);
}

static void print_findings(const char *key, findings list)
{
    printf(",\n  \"%s\": [", key);
    for (size_t i = 0; i < list.count; i++) {
        fputs(comma(i), stdout);
        print_string("\n    {\"kind\": ", list.at[i].kind);
        print_string(", \"message\": ", list.at[i].message);
        print_string(", \"remedy\": ", list.at[i].remedy);
        putchar('}');
    }
    putchar(']');
}

void print_json(const struct report *report)
{
    print_string("{\n  \"version\": 1,\n  \"image\": ", report->image->path);
    print_string(",\n  \"target\": ", image_fact(report->image, "target"));
    fputs(",\n  \"stacks\": [", stdout);
    for (size_t i = 0; i < report->stacks.count; i++) {
        fputs(comma(i), stdout);
        print_stack(&report->stacks.at[i]);
    }
    fputs("],\n  \"budget\": {", stdout);
    for (size_t i = 0; i < report->budget.count; i++) {
        const struct budget_row *row = &report->budget.at[i];
        printf("%s\n    \"%s\": {", comma(i), row->key);
        print_number("flash", row->flash, row->has_flash);
        fputs(", ", stdout);
        print_number("ram", row->ram, row->has_ram);
        putchar('}');
    }
    putchar('}');
    print_findings("notes", report->verdict.notes);
    print_findings("findings", report->verdict.findings);
    puts("\n}");
}
