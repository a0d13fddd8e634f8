/* What to make of a name that no rule matches. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "linker/host/devices/catalogue.h"
#include "linker/host/devices/inherit.h"
#include "linker/host/devices/pattern.h"

enum { MOST_CHOICES = 16, MOST_SUGGESTIONS = 5 };

/* Distances are in quarters of an edit. */
enum { EDIT = 4, FAR = 4 * EDIT };

static bool same_properties(properties left, properties right)
{
    for (size_t i = 0; i < left.count && left.count == right.count; i++) {
        if (left.at[i].value != right.at[i].value) {
            return false;
        }
    }
    return left.count == right.count;
}

/* stm32h750 and stm32h750v are short for their one size. lm3s896 is not short for lm3s8962, though
 * the rules know no other such part: only the package's letter and the size's code may be left out.
 */
static bool is_settled(const char *name, entries choices)
{
    bool ends_in_letter = isalpha((unsigned char)name[strlen(name) - 1]);
    for (size_t i = 0; i < choices.count; i++) {
        const char *rest = choices.at[i].name + strlen(name);
        bool may_be_left_out = rest[0] == 'x' || (ends_in_letter && strlen(rest) == 1);
        if (!may_be_left_out || !same_properties(choices.at[0].stated, choices.at[i].stated)) {
            return false;
        }
    }
    /* Only the names that have order codes follow such a scheme. */
    return last_property(choices.at[0].stated, "suffix") != NULL &&
           last_property(choices.at[0].stated, "board") == NULL;
}

static _Noreturn void offer(const rules *all, const char *name, entries choices)
{
    const char *list = "";
    for (size_t i = 0; i < choices.count && i < MOST_CHOICES; i++) {
        list = text("%s\n  %-18s %s", list, choices.at[i].name, entry_summary(all, choices.at[i]));
    }
    if (choices.count > MOST_CHOICES) {
        list =
            text("%s\n  and %zu more: see keel-config --list", list, choices.count - MOST_CHOICES);
    }
    die("'%s' is only the start of a name, and leaves the memory size open. The choices (x is any "
        "package):%s",
        name, list);
}

static unsigned least(unsigned left, unsigned right)
{
    return left < right ? left : right;
}

/* Edits, with a swap of neighbours as one, from `known` to the start of `typed`. An order code goes
 * on, so what is left over costs one edit at most. FAR if over a third of the name has to change.
 */
static unsigned distance(const char *known, const char *typed)
{
    unsigned edits[MAX_NAME + 1][MAX_NAME + 1];
    size_t rows = strlen(known), columns = strlen(typed);
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = (unsigned)(i + j);
                continue;
            }
            bool same = known[i - 1] == typed[j - 1] || known[i - 1] == 'x';
            edits[i][j] =
                least(edits[i - 1][j - 1] + !same, least(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && known[i - 1] == typed[j - 2] && known[i - 2] == typed[j - 1]) {
                edits[i][j] = least(edits[i][j], edits[i - 2][j - 2] + 1);
            }
        }
    }
    unsigned best = FAR;
    for (size_t j = 0; j <= columns; j++) {
        best = least(best, EDIT * edits[rows][j] + least((unsigned)(columns - j), EDIT));
    }
    return best / EDIT <= rows / 3 ? best : FAR;
}

struct suggestion {
    const char *name;
    unsigned distance;
    size_t shared; /* characters at the start */
};

static int by_nearness(const void *left, const void *right)
{
    const struct suggestion *first = left, *second = right;
    if (first->distance != second->distance) {
        return first->distance < second->distance ? -1 : 1;
    }
    if (first->shared != second->shared) {
        return first->shared > second->shared ? -1 : 1;
    }
    return strcmp(first->name, second->name);
}

/* Writes what the user typed in place of each x, where the rules allow it. */
static const char *filled_in(const rules *all, const char *known, const char *typed)
{
    char *name = text("%s", known);
    for (size_t i = 0; name[i] != '\0' && typed[i] != '\0'; i++) {
        name[i] = (char)(name[i] == 'x' ? typed[i] : name[i]);
    }
    return find_rule(all, name) == find_rule(all, known) ? name : known;
}

static _Noreturn void suggest(const rules *all, const char *name)
{
    entries known = entries_from(all, "");
    struct suggestion *near = allocate(known.count + 1, sizeof *near);
    for (size_t i = 0; i < known.count; i++) {
        near[i] = (struct suggestion){known.at[i].name, distance(known.at[i].name, name), 0};
        while (name[near[i].shared] != '\0' &&
               near[i].name[near[i].shared] == name[near[i].shared]) {
            near[i].shared++;
        }
    }
    qsort(near, known.count, sizeof *near, by_nearness);

    const char *list = "";
    for (size_t i = 0; i < known.count && i < MOST_SUGGESTIONS; i++) {
        if (near[i].distance < FAR && near[i].distance < near[0].distance + EDIT) {
            list = text("%s%s %s", list, i == 0 ? "; did you mean" : ",",
                        filled_in(all, near[i].name, name));
        }
    }
    die("unknown target '%s'%s%s keel-config --list shows the known ones, and --rules or --set "
        "describes another",
        name, list, *list != '\0' ? "?" : ".");
}

/* Adds the value that all the choices give to `key`, if any does. Returns false if they differ. */
static bool add_shared(properties *shared, entries choices, const char *key)
{
    const struct property *first = last_property(choices.at[0].stated, key);
    for (size_t i = 1; i < choices.count; i++) {
        const struct property *other = last_property(choices.at[i].stated, key);
        if (first && other ? strcmp(first->value, other->value) != 0 : first != other) {
            return false;
        }
    }
    if (first != NULL) {
        APPEND(*shared, *first);
    }
    return true;
}

properties complete_or_die(const rules *all, const char *name, bool core_is_enough)
{
    entries choices = entries_from(all, name);
    if (choices.count == 0) {
        suggest(all, name);
    }
    if (is_settled(name, choices)) {
        return choices.at[0].stated;
    }
    properties shared = {0};
    if (!core_is_enough || !add_shared(&shared, choices, "core") ||
        !add_shared(&shared, choices, "fpu")) {
        offer(all, name, choices);
    }
    return shared;
}
