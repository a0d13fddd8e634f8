#include "qemu/host/log.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "qemu/host/profile/trace.h"

static void read_registers(struct log *log, const char *line)
{
    for (unsigned i = 0; i < COUNT(log->registers.r); i++) {
        const char name[] = {'R', (char)('0' + i / 10), (char)('0' + i % 10), '=', '\0'};
        const char *found = strstr(line, name);
        if (found) {
            log->registers.r[i] = (uint32_t)strtoul(found + strlen(name), NULL, 16);
        }
    }
}

static void read_line(struct log *log, const char *line)
{
    if (log->trace && trace_line(log->trace, line)) {
        return;
    }
    if (starts_with(line, "CPU Reset (CPU 0)")) {
        log->resets++;
        if (log->trace) {
            trace_close(log->trace);
        }
    } else if (starts_with(line, "qemu: fatal: Lockup")) {
        log->locked_up = true;
    } else if (log->locked_up) {
        read_registers(log, line);
    } else if (strcasestr(line, ": terminat")) {
        log->terminated = true;
    } else if (!log->complaint[0] && starts_with(line, "qemu") && !strstr(line, "warning")) {
        snprintf(log->complaint, sizeof log->complaint, "%.255s", line);
    }
}

bool log_read(struct log *log, int file)
{
    size_t room = sizeof log->buffer - log->pending;
    ssize_t got = read(file, log->buffer + log->pending, room);
    if (got <= 0) {
        return false;
    }
    char *line = log->buffer, *end = line + log->pending + got, *newline;
    while ((newline = memchr(line, '\n', (size_t)(end - line)))) {
        *newline = '\0';
        read_line(log, line);
        line = newline + 1;
    }
    /* A line that fills the buffer is none of QEMU's, and is dropped. */
    log->pending = (unsigned)(end - line) % sizeof log->buffer;
    memmove(log->buffer, line, log->pending);
    return (size_t)got == room;
}
