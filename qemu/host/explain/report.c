#include "qemu/host/explain/report.h"

#include <stdlib.h>
#include <string.h>

enum { DIGITS = 8 };

static bool parse_record(struct report *report, const char *rest)
{
    for (; report->words < crash_words(&report->crash); rest += 1 + DIGITS) {
        if (*rest != ' ' || strspn(rest + 1, "0123456789abcdefABCDEF") != DIGITS) {
            return false;
        }
        ((uint32_t *)&report->crash)[report->words++] = (uint32_t)strtoul(rest, NULL, 16);
    }
    report->message = rest[0] && rest[1] ? rest + 1 : NULL;
    return !*rest || *rest == ' ';
}

bool report_parse(struct report *report, const char *line, size_t size)
{
    if (size < 2 || line[0] != '!') {
        return false;
    }
    *report = (struct report){.crash.code = (uint8_t)line[1]};
    char *rest = text("%.*s", (int)size - 2, line + 2);
    /* A console may have added a carriage return, and a terminal some spaces. */
    for (char *end = strchr(rest, '\0'); end > rest && strchr("\r\n\t ", end[-1]);) {
        *--end = '\0';
    }
    bool parsed = !*rest || parse_record(report, rest);
    if (!parsed || !report->message) {
        free(rest);
    }
    return parsed;
}
