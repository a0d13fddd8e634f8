#include "qemu/host/console.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "qemu/device/protocol.h"
#include "qemu/host/explain/explain.h"

enum { KIND_AT = 1, CODE_AT = 2, LONGEST_LINE = 1 << 16 };

static void pass_on(struct console *console, const char *bytes, size_t size)
{
    if (!size) {
        return;
    }
    fwrite(bytes, 1, size, stdout);
    if (console->copy) {
        fwrite(bytes, 1, size, console->copy);
    }
    console->within_line = bytes[size - 1] != '\n';
}

static void flush(void)
{
    if (fflush(stdout) != 0 || ferror(stdout)) {
        die("cannot write the program's output: %s", strerror(errno));
    }
}

static void release(struct console *console)
{
    pass_on(console, console->held.at, console->held.count);
    console->held.count = 0;
    console->has_report = false;
}

static void end_line(struct console *console)
{
    pass_on(console, "\n", console->within_line);
}

static void judge_line(struct console *console)
{
    const char *line = console->held.at;
    size_t size = console->held.count;
    if (line[KIND_AT] == NOTE_MARK) {
        flush();
        explain_note((struct scene){console->sanitized, NULL, console->tests->name},
                     text("%.*s", (int)strcspn(line + CODE_AT, "\r\n"), line + CODE_AT));
        console->held.count = 0;
    } else if (line[KIND_AT] != TEST_MARK) {
        console->has_report = report_parse(&console->report, line + 1, size - 1);
    } else {
        char *words = text("%.*s", (int)strcspn(line + CODE_AT, "\r\n"), line + CODE_AT);
        if (tests_follow(console->tests, words)) {
            console->held.count = 0;
            end_line(console);
        }
        free(words);
    }
    if (!console->has_report) {
        release(console);
    }
}

static void feed_byte(struct console *console, char byte)
{
    size_t at = console->held.count;
    bool is_kind = byte == '!' || (byte == TEST_MARK && console->tests->may_be_heard) ||
                   (byte == NOTE_MARK && console->sanitized);
    /* A program's own panic code may be any byte. */
    bool is_code = at == CODE_AT && console->held.at[KIND_AT] == '!';
    if (console->has_report || (byte == REPORT_MARK && !is_code) || (at == KIND_AT && !is_kind) ||
        at == LONGEST_LINE) {
        release(console);
    }
    if (!console->held.count && byte != REPORT_MARK) {
        pass_on(console, &byte, 1);
        return;
    }
    APPEND(console->held, byte);
    if (byte == '\n' && !is_code) {
        judge_line(console);
    }
}

bool console_is_closed(const struct console *console)
{
    return (console->has_report && console->trusting) || console->tests->stranded ||
           console->tests->was_reset;
}

void console_feed(struct console *console, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size && !console_is_closed(console); i++) {
        feed_byte(console, bytes[i]);
    }
    flush();
}

void console_finish(struct console *console, bool panicked)
{
    if (panicked && console->has_report) {
        console->held.count = 0;
    }
    release(console);
    flush();
}

void console_make_way(struct console *console)
{
    if (console->within_line && isatty(STDOUT_FILENO) && isatty(STDERR_FILENO)) {
        fputc('\n', stderr);
        console->within_line = false;
    }
}

void console_print_line(struct console *console, const char *line)
{
    end_line(console);
    pass_on(console, line, strlen(line));
    flush();
}
