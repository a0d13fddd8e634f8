#include "linker/host/devices/rules.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "host/text_file.h"
#include "linker/host/devices/pattern.h"

#define BLANKS " \t\r\f\v"

void die_at(struct source source, const char *format, ...)
{
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (source.line == 0) {
        die("%s: %s", source.file, cause);
    }
    die("%s:%u: %s", source.file, source.line, cause);
}

char *lower_case(char *word)
{
    for (char *at = word; *at != '\0'; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    return word;
}

/* Cuts the next word out of `*line`. Returns NULL at the line's end or at a comment. */
static char *next_word(char **line, struct source source)
{
    char *word = *line + strspn(*line, BLANKS);
    if (*word == '\0' || *word == '#') {
        return NULL;
    }
    char *end = word + strcspn(word, BLANKS "#\"");
    if (*end == '"') {
        char *closing = strchr(end + 1, '"');
        if (closing == NULL) {
            die_at(source, "a quotation is not closed");
        }
        memmove(end, end + 1, (size_t)(closing - end - 1));
        closing[-1] = '\0';
        *line = closing + 1;
        return word;
    }
    *line = *end == '\0' || *end == '#' ? end : end + 1;
    *end = '\0';
    return word;
}

static const char *checked_pattern(char *pattern, struct source source)
{
    const char *fault = pattern_fault(pattern);
    if (fault != NULL) {
        die_at(source, "the pattern '%s' %s", pattern, fault);
    }
    return lower_case(pattern);
}

static bool keeps_its_case(const char *key)
{
    return strcmp(key, "refuse") == 0 || strcmp(key, "note") == 0 ||
           strcmp(key, "handler-suffix") == 0 || starts_with(key, "irq.");
}

struct property parse_property(char *word, struct source source)
{
    struct property property = {.key = "parent", .value = word, .source = source};
    char *equals = strchr(word, '=');
    if (equals == NULL) {
        lower_case(word);
        return property;
    }
    if (equals == word || equals[1] == '\0') {
        die_at(source, "'%s' is not KEY=VALUE, with no space around the '='", word);
    }
    *equals = '\0';
    property.key = lower_case(word);
    property.value = equals + 1;
    if (strcmp(word, "suffix") == 0) {
        checked_pattern(equals + 1, source);
    } else if (!keeps_its_case(word)) {
        lower_case(equals + 1);
    }
    return property;
}

static void parse_line(rules *all, size_t first_of_file, char *line, struct source source)
{
    bool is_indented = isblank((unsigned char)*line);
    char *word = next_word(&line, source);
    if (word == NULL) {
        return;
    }
    if (!is_indented) {
        if (strchr(word, '=') != NULL || same_ignoring_case(word, "when")) {
            die_at(source, "a rule starts with a pattern, not '%s'; indent a line that goes on",
                   word);
        }
        APPEND(*all, (struct rule){.pattern = checked_pattern(word, source), .source = source});
        word = next_word(&line, source);
    } else if (all->count == first_of_file) {
        die_at(source, "this line is indented, but there is no rule above it to continue");
    }
    const char *condition = NULL;
    for (; word != NULL; word = next_word(&line, source)) {
        if (same_ignoring_case(word, "when")) {
            word = next_word(&line, source);
            if (word == NULL || strchr(word, '=') != NULL) {
                die_at(source, "'when' needs a pattern");
            }
            condition = checked_pattern(word, source);
            continue;
        }
        struct property property = parse_property(word, source);
        property.condition = condition;
        APPEND(all->at[all->count - 1].properties, property);
    }
}

void read_rules(rules *all, const char *path)
{
    char *rest = read_text(path);
    size_t first = all->count;
    for (unsigned number = 1; rest != NULL; number++) {
        parse_line(all, first, split_off(&rest, "\n"), (struct source){path, number});
    }
}
