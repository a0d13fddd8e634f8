/* Finds the rule for a name, and gathers what it and its ancestors say. */
#pragma once

#include "linker/host/devices/rules.h"

/* The group of that name, or the first rule that matches it, or else the first that matches it
 * with its `suffix`. NULL if there is none. */
struct rule *find_rule(const rules *all, const char *name);

/* What `rule` says of the part `name`, ancestors first, so that later entries prevail. */
properties gather(const rules *all, struct rule *rule, const char *name);

/* The same for the rule that the parent link `link` names. Dies if there is none. */
properties gather_parent(const rules *all, const struct property *link, const char *name);

bool is_parent_link(const struct property *property);

/* The prevailing property with that key, or NULL. */
const struct property *last_property(properties gathered, const char *key);

void append_properties(properties *list, properties more);
