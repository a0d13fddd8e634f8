#include "qemu/host/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    "  --help, --version\n"
    "\n"
    "Status: the program's own; 1 for a mismatch or a regression; 70 for a panic or a fault;\n"
    "124 at the time limit; 125 for a lockup, a reset loop or an image that cannot be run.\n";

/* The text after "NAME=", or NULL if `word` is another option. */
static const char *value_of(const char *word, const char *name)
{
    size_t length = strlen(name);
    if (!starts_with(word, name) || (word[length] && word[length] != '=')) {
        return NULL;
    }
    if (!word[length] || !word[length + 1]) {
        die("%s needs a value, as in %s=...", name, name);
    }
    return word + length + 1;
}

static double number(const char *word, const char *value, const char *unit, int limit)
{
    char *end;
    double result = strtod(value, &end);
    if (end == value || (*end && strcmp(end, unit) != 0) || !(result >= 0 && result <= limit)) {
        die("%s: expected a number from 0 to %d", word, limit);
    }
    return result;
}

static _Noreturn void print_and_exit(const char *words)
{
    fputs(words, stdout);
    exit(0);
}

static void parse_option(struct options *options, const char *word)
{
    const char *value;
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
        print_and_exit(usage);
    } else if (strcmp(word, "--version") == 0) {
        print_and_exit("keel-run " KEEL_VERSION "\n");
    } else if (strcmp(word, "--gdb") == 0) {
        options->gdb = true;
    } else if (strcmp(word, "--reset-on-panic") == 0) {
        options->reset_on_panic = true;
    } else if (strcmp(word, "--profile") == 0) {
        options->profile = true;
    } else if (strcmp(word, "--decode") == 0) {
        options->decode = "-";
    } else if ((value = value_of(word, "--decode"))) {
        options->decode = value;
    } else if ((value = value_of(word, "--timeout"))) {
        options->timeout = number(word, value, "s", LONGEST_TIMEOUT);
    } else if ((value = value_of(word, "--icount"))) {
        options->icount = (int)number(word, value, "", LARGEST_SHIFT);
        if (value[strspn(value, "0123456789")]) {
            die("%s: expected a whole number", word);
        }
    } else if ((value = value_of(word, "--tolerance"))) {
        options->tolerance = number(word, value, "%", 1000);
    } else if ((value = value_of(word, "--board"))) {
        options->board = value;
    } else if ((value = value_of(word, "--expect"))) {
        options->expect = value;
    } else if ((value = value_of(word, "--save-profile"))) {
        options->save_profile = value;
    } else if ((value = value_of(word, "--baseline"))) {
        options->baseline = value;
    } else {
        die("unknown option %s; try --help, or put the program's own after --", word);
    }
}

bool options_need_trace(const struct options *options)
{
    return options->profile || options->save_profile || options->baseline;
}

struct options options_parse(int argc, char **argv)
{
    struct options options = {.timeout = -1, .icount = -1};
    int next = 1;
    for (; next < argc && strcmp(argv[next], "--") != 0; next++) {
        if (argv[next][0] == '-') {
            parse_option(&options, argv[next]);
        } else if (options.image) {
            die("one image at a time, and %s is a second; arguments go after --", argv[next]);
        } else {
            options.image = argv[next];
        }
    }
    if (!options.image) {
        die("no image; usage: keel-run IMAGE.elf [options] [-- ARGUMENTS]");
    }
    /* Without its folder, so that the stack's layout does not depend on where the image is. */
    APPEND(options.arguments, basename(options.image));
    while (++next < argc) {
        APPEND(options.arguments, argv[next]);
    }
    bool traced = options_need_trace(&options);
    if (options.gdb && traced) {
        die("--gdb and a profile cannot share a run");
    }
    if (options.timeout < 0) {
        options.timeout = options.gdb ? 0 : traced ? TRACED_TIMEOUT : DEFAULT_TIMEOUT;
    }
    return options;
}
