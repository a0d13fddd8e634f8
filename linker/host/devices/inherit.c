#include "linker/host/devices/inherit.h"

#include <string.h>

#include "linker/host/devices/pattern.h"

enum { MAX_ANCESTORS = 256 };

struct gathering {
    const rules *all;
    properties gathered;
    unsigned ancestors;
};

bool is_parent_link(const struct property *property)
{
    return strcmp(property->key, "parent") == 0;
}

const struct property *last_property(properties gathered, const char *key)
{
    for (size_t i = gathered.count; i-- > 0;) {
        if (strcmp(gathered.at[i].key, key) == 0) {
            return &gathered.at[i];
        }
    }
    return NULL;
}

void append_properties(properties *list, properties more)
{
    for (size_t i = 0; i < more.count; i++) {
        APPEND(*list, more.at[i]);
    }
}

static bool matches(const rules *all, struct rule *rule, const char *name, bool with_suffix)
{
    if (*name == '@' || *rule->pattern == '@') {
        return strcmp(rule->pattern, name) == 0;
    }
    if (!with_suffix) {
        return pattern_matches(rule->pattern, name);
    }
    if (rule->is_being_gathered || !pattern_matches_with(rule->pattern, "*", name)) {
        return false;
    }
    const struct property *suffix = last_property(gather(all, rule, name), "suffix");
    return suffix != NULL && pattern_matches_with(rule->pattern, suffix->value, name);
}

static struct rule *find_other(const rules *all, const char *name, const struct rule *unwanted)
{
    for (int with_suffix = 0; with_suffix <= 1; with_suffix++) {
        for (size_t i = 0; i < all->count; i++) {
            if (&all->at[i] != unwanted && matches(all, &all->at[i], name, with_suffix)) {
                return &all->at[i];
            }
        }
    }
    return NULL;
}

struct rule *find_rule(const rules *all, const char *name)
{
    return find_other(all, name, NULL);
}

static void visit(struct gathering *gathering, struct rule *rule, const char *name);

/* `child` is passed over if another rule will do, so that a rule can refine the one it hides. */
static void follow(struct gathering *gathering, const struct rule *child,
                   const struct property *link, const char *name)
{
    struct rule *parent = find_other(gathering->all, link->value, child);
    parent = parent != NULL ? parent : find_rule(gathering->all, link->value);
    if (parent == NULL) {
        die_at(link->source,
               "the parent '%s' is neither a group nor a whole part name (a property is KEY=VALUE)",
               link->value);
    }
    if (parent->is_being_gathered) {
        die_at(link->source, "a cycle of parents: '%s' inherits from '%s', which leads back to it",
               child != NULL ? child->pattern : name, link->value);
    }
    if (++gathering->ancestors > MAX_ANCESTORS) {
        die_at(link->source, "a rule may have at most %d ancestors", MAX_ANCESTORS);
    }
    visit(gathering, parent, *link->value == '@' ? name : link->value);
}

static bool applies(const struct property *property, const char *name)
{
    return property->condition == NULL || pattern_matches(property->condition, name);
}

static void visit(struct gathering *gathering, struct rule *rule, const char *name)
{
    const properties own = rule->properties;
    rule->is_being_gathered = true;
    for (size_t i = 0; i < own.count; i++) {
        if (is_parent_link(&own.at[i]) && applies(&own.at[i], name)) {
            follow(gathering, rule, &own.at[i], name);
        }
    }
    rule->is_being_gathered = false;
    for (size_t i = 0; i < own.count; i++) {
        if (!is_parent_link(&own.at[i]) && applies(&own.at[i], name)) {
            APPEND(gathering->gathered, own.at[i]);
        }
    }
}

properties gather(const rules *all, struct rule *rule, const char *name)
{
    struct gathering gathering = {.all = all};
    visit(&gathering, rule, name);
    return gathering.gathered;
}

properties gather_parent(const rules *all, const struct property *link, const char *name)
{
    struct gathering gathering = {.all = all};
    follow(&gathering, NULL, link, name);
    return gathering.gathered;
}
