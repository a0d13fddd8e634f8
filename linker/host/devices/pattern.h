/* Patterns for part names. docs/devices.md has the syntax. Patterns and names are in lower case. */
#pragma once

#include "host/util.h"

/* No pattern matches a longer name. */
enum { MAX_NAME = 63 };

/* Returns what is wrong with `pattern`, or NULL. The other functions take only sound patterns. */
const char *pattern_fault(const char *pattern);

bool pattern_matches(const char *pattern, const char *name);

/* Whether `name` is a match of `pattern` followed by a match of `suffix`. */
bool pattern_matches_with(const char *pattern, const char *suffix, const char *name);

/* Names that `pattern` matches: one for each choice that it lists. An `x` stands for a wildcard or
 * a range, as it does in vendors' documents, and `*` for nothing. */
strings pattern_spellings(const char *pattern);
