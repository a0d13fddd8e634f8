/* All the rules in force, and the names that they answer to. */
#pragma once

#include "linker/host/devices/draft.h"

/* The user's files, the last first, then keel's. The user's are checked throughout. */
rules load_rules(const char *root, strings user_files);

/* Applies the defaults of the core that `stated` names, and then `stated`. */
struct draft *draft_of(const rules *all, const char *name, properties stated);

/* A name that the rules answer to. */
struct entry {
    const char *name;
    properties stated;
};
typedef LIST(struct entry) entries;

/* The names that the rules spell out and that start with `start`, where that may fill in a
 * wildcard. Parts that keel refuses are left out. */
entries entries_from(const rules *all, const char *start);

/* Such as "cortex-m4  1M flash  128K RAM". */
char *entry_summary(const rules *all, struct entry entry);

/* guess.c: what the rules say of a name that none matches, if it is the start of names that all
 * mean the same, or that share a core when that is all that matters. Otherwise dies with the
 * choices, or with the nearest names. */
properties complete_or_die(const rules *all, const char *name, bool core_is_enough);
