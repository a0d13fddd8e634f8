#include "linker/host/devices/catalogue.h"

#include <string.h>

#include "linker/host/devices/inherit.h"
#include "linker/host/devices/pattern.h"

static struct rule *core_group(const rules *all, const struct property *core)
{
    struct rule *group = find_rule(all, text("@%s", core->value));
    if (group != NULL && last_property(group->properties, "architecture") != NULL) {
        return group;
    }
    const char *cores = "";
    for (size_t i = 0; i < all->count; i++) {
        if (*all->at[i].pattern == '@' && last_property(all->at[i].properties, "architecture")) {
            cores = text("%s %s", cores, all->at[i].pattern + 1);
        }
    }
    die_at(core->source, "core=%s: the cores are%s", core->value, cores);
}

/* A mistake in a rule that this build does not use would otherwise wait for the one that does. */
static void check_rule(const rules *all, struct rule *rule, struct draft *scratch)
{
    for (size_t i = 0; i < rule->properties.count; i++) {
        const struct property *property = &rule->properties.at[i];
        draft_apply(scratch, property);
        if (strcmp(property->key, "core") == 0) {
            core_group(all, property);
        } else if (is_parent_link(property) && property->condition != NULL) {
            gather_parent(all, property, "");
        }
    }
    gather(all, rule, "");
}

rules load_rules(const char *root, strings user_files)
{
    rules all = {0};
    for (size_t i = user_files.count; i-- > 0;) {
        read_rules(&all, user_files.at[i]);
    }
    size_t user_rules = all.count;

    const char *folder = text("%s/share/keel/devices", root);
    const strings files = folder_entries(folder);
    if (files.count == 0) {
        die("%s holds no device rules", folder);
    }
    for (size_t i = 0; i < files.count; i++) {
        if (ends_with(files.at[i], ".rules")) {
            read_rules(&all, text("%s/%s", folder, files.at[i]));
        }
    }

    struct draft scratch = {0};
    for (size_t i = 0; i < user_rules; i++) {
        check_rule(&all, &all.at[i], &scratch);
    }
    return all;
}

static void apply_all(struct draft *draft, properties list)
{
    for (size_t i = 0; i < list.count; i++) {
        draft_apply(draft, &list.at[i]);
    }
}

struct draft *draft_of(const rules *all, const char *name, properties stated)
{
    struct draft *draft = allocate(1, sizeof *draft);
    draft->device.name = name;
    const struct property *core = last_property(stated, "core");
    if (core != NULL) {
        apply_all(draft, gather(all, core_group(all, core), name));
    }
    apply_all(draft, stated);
    return draft;
}

entries entries_from(const rules *all, const char *start)
{
    entries found = {0};
    for (struct rule *rule = all->at; rule != all->at + all->count; rule++) {
        strings names = *rule->pattern != '@' ? pattern_spellings(rule->pattern) : (strings){0};
        for (size_t i = 0; i < names.count; i++) {
            if (strlen(names.at[i]) < strlen(start)) {
                continue;
            }
            const char *name = text("%s%s", start, names.at[i] + strlen(start));
            bool is_new = true;
            for (size_t j = 0; *start != '\0' && j < found.count; j++) {
                is_new = is_new && strcmp(name, found.at[j].name) != 0;
            }
            if (is_new && pattern_matches(rule->pattern, name) && find_rule(all, name) == rule) {
                properties stated = gather(all, rule, name);
                if (last_property(stated, "refuse") == NULL) {
                    APPEND(found, (struct entry){name, stated});
                }
            }
        }
    }
    return found;
}

char *entry_summary(const rules *all, struct entry entry)
{
    const struct draft *draft = draft_of(all, entry.name, entry.stated);
    return text("%-13s %5s flash %5s RAM", draft->device.core != NULL ? draft->device.core : "?",
                format_size(draft->flash.region.size), format_size(draft->ram.region.size));
}
