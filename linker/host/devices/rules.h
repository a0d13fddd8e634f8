/* Reads rules files. docs/devices.md has the grammar. */
#pragma once

#include "host/util.h"

/* Where something was written. On the command line, `file` is the option and `line` is 0. */
struct source {
    const char *file;
    unsigned line;
};

struct property {
    const char *key; /* "parent" for a parent */
    const char *value;
    const char *condition; /* the pattern of its `when`, or NULL */
    struct source source;
};
typedef LIST(struct property) properties;

struct rule {
    const char *pattern; /* or, for a group, its name with the '@' */
    properties properties;
    struct source source;
    bool is_being_gathered;
};

/* In order of precedence. */
typedef LIST(struct rule) rules;

_Noreturn void die_at(struct source source, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

char *lower_case(char *word);

/* Reads KEY=VALUE or a parent's name, and keeps `word`. */
struct property parse_property(char *word, struct source source);
void read_rules(rules *all, const char *path);
