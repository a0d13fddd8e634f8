#include "qemu/host/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/command_line.h"

enum { DEFAULT_TIMEOUT = 20, TRACED_TIMEOUT = 300, LONGEST_TIMEOUT = 1000000, LARGEST_SHIFT = 10 };

static const char usage[] =
    "usage: keel-run IMAGE.elf [options] [-- ARGUMENTS]\n"
    "Runs an image on QEMU's model of the board that it was built for.\n"
    "\n"
    "  --timeout=SECONDS    the time limit, for each test if it has any (20; 0 for none)\n"
    "  --expect=FILE        fail, with a diff, unless the output matches FILE\n"
    "  --gdb                wait for a debugger on a local socket\n"
    "  --reset-on-panic     explain a panic, then reset the board and go on, as a part would\n"
    "  --decode[=FILE]      run nothing; explain the reports in FILE or on stdin\n"
    "  --profile            print each function's cost, and peak stack, heap and flash\n"
    "  --save-profile=FILE  write those figures to FILE\n"
    "  --baseline=FILE      fail if a figure is worse than in that saved profile\n"
    "  --tolerance=PERCENT  by more than this (0)\n"
    "  --board=NAME         the board, for an image that keel did not link\n"
    "  --icount=SHIFT       make each instruction last 2^SHIFT emulated nanoseconds\n"
    "  --pass-unknown       give the program each word after the image that is none of the above\n"
    "  --help, --version\n"
    "\n"
    "Status: the program's own; 1 for a mismatch or a regression; 70 for a panic or a fault;\n"
    "124 at the time limit; 125 for a lockup, a reset loop or an image that cannot be run.\n";

enum {
    TIMEOUT = 2,
    EXPECT,
    GDB,
    RESET_ON_PANIC,
    DECODE,
    PROFILE,
    SAVE,
    BASELINE,
    TOLERANCE,
    BOARD,
    ICOUNT,
    PASS_UNKNOWN
};

static const struct option table[] = {
    {"timeout", required_argument, NULL, TIMEOUT},
    {"expect", required_argument, NULL, EXPECT},
    {"gdb", no_argument, NULL, GDB},
    {"reset-on-panic", no_argument, NULL, RESET_ON_PANIC},
    {"decode", optional_argument, NULL, DECODE},
    {"profile", no_argument, NULL, PROFILE},
    {"save-profile", required_argument, NULL, SAVE},
    {"baseline", required_argument, NULL, BASELINE},
    {"tolerance", required_argument, NULL, TOLERANCE},
    {"board", required_argument, NULL, BOARD},
    {"icount", required_argument, NULL, ICOUNT},
    {"pass-unknown", no_argument, NULL, PASS_UNKNOWN},
    {0},
};

static double number(struct argument option, const char *unit, int limit)
{
    char *end;
    double result = strtod(option.value, &end);
    if (end == option.value || (*end && strcmp(end, unit) != 0) ||
        !(result >= 0 && result <= limit)) {
        die("%s=%s: expected a number from 0 to %d", option.name, option.value, limit);
    }
    return result;
}

static void read_argument(struct options *options, struct argument argument)
{
    const char *value = argument.value;
    switch (argument.id) {
    case TIMEOUT:
        options->timeout = number(argument, "s", LONGEST_TIMEOUT);
        break;
    case EXPECT:
        options->expect = value;
        break;
    case GDB:
        options->gdb = true;
        break;
    case RESET_ON_PANIC:
        options->reset_on_panic = true;
        break;
    case DECODE:
        options->decode = value ? value : "-";
        break;
    case PROFILE:
        options->profile = true;
        break;
    case SAVE:
        options->save_profile = value;
        break;
    case BASELINE:
        options->baseline = value;
        break;
    case TOLERANCE:
        options->tolerance = number(argument, "%", 1000);
        break;
    case BOARD:
        options->board = value;
        break;
    case ICOUNT:
        options->icount = (int)number(argument, "", LARGEST_SHIFT);
        if (value[strspn(value, "0123456789")]) {
            die("--icount=%s: expected a whole number", value);
        }
        break;
    case PASS_UNKNOWN:
        break;
    default:
        if (options->image) {
            die("one image at a time, and %s is a second; arguments go after --", value);
        }
        options->image = value;
    }
}

/* The entry of the table that `word` names, or NULL. */
static const struct option *option_named_by(const char *word)
{
    const char *name = text("%.*s", (int)strcspn(word, "="), word);
    for (const struct option *option = table; option->name; option++) {
        if (strcmp(name, text("--%s", option->name)) == 0) {
            return option;
        }
    }
    return NULL;
}

/* Returns `words` without those that --pass-unknown gives to the program, which go to `passed`. */
static strings without_passed(strings words, strings *passed)
{
    strings kept = {0};
    bool passing = false, after_image = false;
    size_t i = 0;
    for (; i < words.count && strcmp(words.at[i], "--") != 0; i++) {
        const char *word = words.at[i];
        const struct option *option = option_named_by(word);
        if (!option && passing && after_image) {
            APPEND(*passed, word);
            continue;
        }
        APPEND(kept, word);
        after_image |= word[0] != '-';
        passing |= option && option->val == PASS_UNKNOWN;
        if (option && option->has_arg == required_argument && !strchr(word, '=') &&
            ++i < words.count) {
            APPEND(kept, words.at[i]);
        }
    }
    for (; i < words.count; i++) {
        APPEND(kept, words.at[i]);
    }
    return kept;
}

bool options_need_trace(const struct options *options)
{
    return options->profile || options->save_profile || options->baseline;
}

struct options options_parse(int argc, char **argv)
{
    struct options options = {.timeout = -1, .icount = -1};
    strings passed = {0};
    strings words = without_passed(WORDS(argc, argv), &passed);
    struct command_line line = command_line_read("keel-run", usage, table, words);
    for (size_t i = 0; i < line.arguments.count; i++) {
        read_argument(&options, line.arguments.at[i]);
    }
    if (!options.image) {
        die("no image; usage: keel-run IMAGE.elf [options] [-- ARGUMENTS]");
    }
    /* Without its folder, so that the stack's layout does not depend on where the image is. */
    APPEND(options.arguments, file_name(options.image));
    extend(&options.arguments, passed);
    extend(&options.arguments, line.rest);
    bool traced = options_need_trace(&options);
    if (options.gdb && traced) {
        die("--gdb and a profile cannot share a run");
    }
    if (options.timeout < 0) {
        options.timeout = options.gdb ? 0 : traced ? TRACED_TIMEOUT : DEFAULT_TIMEOUT;
    }
    return options;
}
