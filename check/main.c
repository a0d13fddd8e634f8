/* keel-check: bounds the stacks of a linked image, audits its link and shows its budget. */
#include <stdio.h>

#include "check/audit/audit.h"
#include "check/report/report.h"
#include "check/stages.h"
#include "host/command_line.h"
#include "host/response_file.h"

enum { CLEAN, FINDINGS, UNREADABLE };

static const char usage[] =
    "usage: keel-check IMAGE.elf [OBJECTS AND LIBRARIES] [options]\n"
    "\n"
    "Bounds the image's stacks, audits its link, and shows who uses its flash and RAM.\n"
    "The link's objects and libraries let it find handlers that the linker has dropped.\n"
    "\n"
    "  --facts=FILE  read what the image cannot show, one fact a line:\n"
    "                  priority HANDLER NUMBER     handlers of one priority never nest\n"
    "                  recursion FUNCTION DEPTH    the most activations at once\n"
    "                  nesting CLASS DEPTH         the most objects inside one another\n"
    "                  nesting interrupts DEPTH    the most handlers at once\n"
    "                  calls FUNCTION TARGET...    where its indirect calls lead\n"
    "                  alloca FUNCTION BYTES       the most that it takes by alloca\n"
    "                  uses FUNCTION BYTES         all that it and its callees need\n"
    "                  task FUNCTION BYTES         an RTOS task and the size of its stack\n"
    "                  stack NAME BYTES            the size of a stack\n"
    "                  allow FINDING               a finding of the audit that is meant\n"
    "  --brief       show call paths only for a stack that may not fit\n"
    "  --json        print the same as JSON\n"
    "  @FILE         read more arguments from FILE\n"
    "  --help, --version\n"
    "\n"
    "Status 0: nothing found; 1: findings, each with its remedy; 2: a file could not be read.\n";

struct options {
    const char *image;
    strings inputs, facts;
    bool json, brief;
};

static struct options read_options(strings words)
{
    static const struct option known[] = {{"facts", required_argument, NULL, 'f'},
                                          {"json", no_argument, NULL, 'j'},
                                          {"brief", no_argument, NULL, 'b'},
                                          {0}};
    struct command_line line = command_line_read("keel-check", usage, known, words);
    struct options options = {0};
    strings files = {0};
    for (size_t i = 0; i < line.arguments.count; i++) {
        struct argument argument = line.arguments.at[i];
        if (!argument.name) {
            APPEND(files, argument.value);
        } else if (argument.id == 'f') {
            APPEND(options.facts, argument.value);
        } else {
            *(argument.id == 'j' ? &options.json : &options.brief) = true;
        }
    }
    extend(&files, line.rest);
    if (!files.count) {
        die("name the image to check; keel-check --help says more");
    }
    options.image = files.at[0];
    options.inputs = (strings){files.at + 1, files.count - 1};
    return options;
}

static struct report check(const struct options *options)
{
    struct program *program = program_load(options->image);
    struct report report = {.image = program->image};
    struct verdict *verdict = &report.verdict;
    facts all = facts_read(program->image, options->facts);
    outline_functions(program);
    walk_functions(program);
    find_escapes(program);
    struct tasks tasks = find_tasks(program, all, verdict);
    apply_target_facts(program, all, verdict);
    resolve_targets(program);
    apply_depth_facts(program, all, verdict);
    audit(program, options->inputs, all, verdict);
    report_missing_tasks(program, &tasks, all, verdict);
    report.stacks = check_stacks(program, all, &tasks, verdict);
    report.budget = make_budget(program, report.stacks);
    return report;
}

int main(int argc, char **argv)
{
    failure_status = UNREADABLE;
    command_name = "keel-check";
    strings words = {0};
    for (int i = 1; i < argc; i++) {
        append_expanded(&words, argv[i]);
    }
    struct options options = read_options(words);
    struct report report = check(&options);
    if (options.json) {
        print_json(&report);
    } else {
        print_text(&report, options.brief);
    }
    if (fflush(stdout) != 0) {
        die("cannot write the output");
    }
    return report.verdict.findings.count ? FINDINGS : CLEAN;
}
