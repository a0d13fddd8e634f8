/* keel-check: bounds the stacks of a linked image, audits its link and shows its budget. */
#include <stdio.h>
#include <string.h>

#include "check/audit/audit.h"
#include "check/report/report.h"
#include "check/stages.h"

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
    "                  calls FUNCTION TARGET...    where its indirect calls lead\n"
    "                  alloca FUNCTION BYTES       the most that it takes by alloca\n"
    "                  uses FUNCTION BYTES         all that it and its callees need\n"
    "                  task FUNCTION BYTES         an RTOS task and the size of its stack\n"
    "                  stack NAME BYTES            the size of a stack\n"
    "                  allow FINDING               a finding of the audit that is meant\n"
    "  --brief       show call paths only for a stack that may not fit\n"
    "  --json        print the same as JSON\n"
    "  --help, --version\n"
    "\n"
    "Status 0: nothing found; 1: findings, each with its remedy; 2: a file could not be read.\n";

struct options {
    const char *image;
    strings inputs, facts;
    bool json, brief;
};

static struct options read_options(char **words)
{
    struct options options = {0};
    for (bool only_files = false; *words; words++) {
        const char *word = *words;
        if ((only_files || word[0] != '-') && !options.image) {
            options.image = word;
        } else if (only_files || word[0] != '-') {
            APPEND(options.inputs, word);
        } else if (starts_with(word, "--facts=")) {
            APPEND(options.facts, strchr(word, '=') + 1);
        } else if (strcmp(word, "--facts") == 0 && words[1]) {
            APPEND(options.facts, *++words);
        } else if (strcmp(word, "--json") == 0) {
            options.json = true;
        } else if (strcmp(word, "--brief") == 0) {
            options.brief = true;
        } else if (strcmp(word, "--") == 0) {
            only_files = true;
        } else {
            die("unknown or incomplete option %s; keel-check --help lists them", word);
        }
    }
    if (!options.image) {
        die("name the image to check; keel-check --help says more");
    }
    return options;
}

static struct report check(const struct options *options)
{
    struct program *program = program_load(options->image);
    struct report report = {.image = program->image};
    facts all = facts_read(program->image, options->facts);
    outline_functions(program);
    walk_functions(program);
    find_escapes(program);
    audit(program, options->inputs, all, &report.verdict);
    apply_target_facts(program, all, &report.verdict);
    resolve_targets(program);
    apply_depth_facts(program, all, &report.verdict);
    limit_library_recursion(program);
    report.stacks = check_stacks(program, all, &report.verdict);
    report.budget = make_budget(program, report.stacks);
    return report;
}

int main(int argc, char **argv)
{
    failure_status = UNREADABLE;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            return fputs(usage, stdout) < 0;
        }
        if (strcmp(argv[i], "--version") == 0) {
            return puts("keel-check " KEEL_VERSION) < 0;
        }
    }
    struct options options = read_options(argv + 1);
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
