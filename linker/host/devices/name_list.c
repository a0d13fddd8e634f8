/* Lists of interrupts' names, such as "WDT,-,TIM{2-4},GPIO{A,B}/Port{A,B}". */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "linker/host/devices/draft.h"

/* Splits at each `separator` that is outside braces. */
static strings split_outside_braces(const char *list, char separator)
{
    strings parts = {0};
    bool is_inside = false;
    for (const char *at = list;; at++) {
        is_inside = *at == '{' || (is_inside && *at != '}');
        if (*at == '\0' || (*at == separator && !is_inside)) {
            APPEND(parts, text("%.*s", (int)(at - list), list));
            list = at + 1;
        }
        if (*at == '\0') {
            return parts;
        }
    }
}

static void check_count(const struct property *property, size_t count)
{
    if (count > MAX_INTERRUPTS) {
        reject(property, "no core has that many interrupts");
    }
}

/* What stands between braces: "A,B", "0-15" or "A-E". */
static strings choices_of(const struct property *property, const char *inside)
{
    if (strchr(inside, '-') == NULL) {
        return split_outside_braces(inside, ',');
    }
    bool is_letters = strlen(inside) == 3 && isalpha((unsigned char)inside[0]);
    const strings ends = split_outside_braces(inside, '-');
    uint32_t first = (unsigned char)inside[0], last = is_letters ? (unsigned char)inside[2] : 0;
    if (ends.count != 2 ||
        (!is_letters && !(parse_size(ends.at[0], &first) && parse_size(ends.at[1], &last))) ||
        last < first) {
        reject(property, text("{%s} is not a range, such as {0-7} or {A-E}", inside));
    }
    check_count(property, last - first);
    strings choices = {0};
    for (uint32_t step = 0; step <= last - first; step++) {
        APPEND(choices, is_letters ? text("%c", (int)(first + step)) : text("%u", first + step));
    }
    return choices;
}

static void expand(const struct property *property, const char *word, strings *names)
{
    const char *open = strchr(word, '{'), *close = open != NULL ? strchr(open, '}') : NULL;
    if (close == NULL) {
        if (!is_identifier(word)) {
            reject(property, text("'%s' cannot start a handler's name", word));
        }
        APPEND(*names, word);
        check_count(property, names->count);
        return;
    }
    strings choices = choices_of(property, text("%.*s", (int)(close - open - 1), open + 1));
    for (size_t i = 0; i < choices.count; i++) {
        expand(property, text("%.*s%s%s", (int)(open - word), word, choices.at[i], close + 1),
               names);
    }
}

/* Returns how many interrupts `item` covers. */
static size_t read_item(const struct property *property, const char *item, size_t number,
                        strings table[MAX_INTERRUPTS])
{
    const strings forms = split_outside_braces(item, '/');
    size_t count = 0;
    for (size_t form = 0; form < forms.count; form++) {
        strings names = {0};
        expand(property, forms.at[form], &names);
        if (form != 0 && names.count != count) {
            reject(property, text("the two sides of the '/' in %s differ in length", item));
        }
        count = names.count;
        check_count(property, number + count);
        for (size_t i = 0; i < count; i++) {
            table[number + i] = form == 0 ? (strings){0} : table[number + i];
            APPEND(table[number + i], names.at[i]);
        }
    }
    return count;
}

void read_name_list(const struct property *property, size_t number, strings table[MAX_INTERRUPTS])
{
    const strings items = split_outside_braces(property->value, ',');
    check_count(property, number);
    for (size_t i = 0; i < items.count; i++) {
        if (strcmp(items.at[i], "-") == 0) {
            check_count(property, number + 1);
            table[number++] = (strings){0};
        } else {
            number += read_item(property, items.at[i], number, table);
        }
    }
}
