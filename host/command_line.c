#include "host/command_line.h"

#include <stdlib.h>
#include <string.h>

enum { NO_OPTION = 1 };

static _Noreturn void answer(const char *words)
{
    exit(fputs(words, stdout) < 0 || fflush(stdout) != 0 ? failure_status : 0);
}

static const struct option *named(const struct option *table, const char *name, const char *typed)
{
    for (; table->name; table++) {
        if (starts_with(name, "--") && strcmp(table->name, name + 2) == 0) {
            return table;
        }
    }
    die("unknown option %s; %s --help lists them", typed, command_name);
}

/* `typed` is the word that getopt_long has just read, and `result` what it returned. */
static struct argument option_in(const char *typed, int result, const struct option *table)
{
    const char *name = text("%.*s", (int)strcspn(typed, "="), typed);
    const struct option *option = named(table, starts_with(name, "-o") ? "--output" : name, name);
    if (result == '?') {
        die("%s takes no value", name);
    }
    /* A next word that is an option shows that the value was forgotten. */
    if (result == ':' ||
        (optarg && (!*optarg || (!strchr(typed, '=') && starts_with(optarg, "--"))))) {
        die("%s needs a value, as in %s=VALUE", name, name);
    }
    return (struct argument){name, optarg, option->val};
}

struct command_line command_line_read(const char *command, const char *usage,
                                      const struct option *table, strings words)
{
    command_name = command;
    strings argv = {0};
    APPEND(argv, command);
    extend(&argv, words);
    struct command_line line = {0};
    for (int at = 1, result;
         (result = getopt_long((int)argv.count, (char **)argv.at, "-:o:", table, NULL)) != -1;
         at = optind) {
        const char *typed = argv.at[at];
        if (strcmp(typed, "--help") == 0 || strcmp(typed, "-h") == 0) {
            answer(usage);
        } else if (strcmp(typed, "--version") == 0) {
            answer(text("%s " KEEL_VERSION "\n", command));
        }
        APPEND(line.arguments, result == NO_OPTION && typed == optarg
                                   ? (struct argument){.value = typed}
                                   : option_in(typed, result, table));
    }
    extend(&line.rest, (strings){argv.at + optind, argv.count - (size_t)optind});
    return line;
}
