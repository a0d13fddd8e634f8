#include "linker/host/devices/pattern.h"

#include <string.h>

enum { MAX_PATTERN = 255, MAX_SPELLINGS = 4096 };

const char *pattern_fault(const char *pattern)
{
    if (strlen(pattern) > MAX_PATTERN) {
        return "is longer than 255 characters";
    }
    bool in_braces = false;
    for (const char *at = pattern; *at != '\0'; at++) {
        if (*at == '[') {
            size_t length = strcspn(at + 1, "[]{},");
            if (at[length + 1] != ']') {
                return "has a '[' with no ']'";
            }
            if (length == 0) {
                return "has an empty '[]'";
            }
            at += length + 1;
        } else if (*at == '{' || *at == '}') {
            if (in_braces == (*at == '{')) {
                return in_braces ? "has braces within braces" : "has a '}' with no '{'";
            }
            in_braces = !in_braces;
        } else if (*at == ']') {
            return "has a ']' with no '['";
        } else if (*at == ',' && !in_braces) {
            return "has a ',' outside braces";
        }
    }
    return in_braces ? "has a '{' with no '}'" : NULL;
}

/* `set` points just after the '['. */
static bool set_holds(const char *set, char wanted)
{
    bool negated = *set == '!' || *set == '^';
    for (set += negated; *set != ']'; set++) {
        char low = *set;
        if (set[1] == '-' && set[2] != ']') {
            set += 2;
        }
        if (low <= wanted && wanted <= *set) {
            return !negated;
        }
    }
    return negated;
}

/* The matcher carries the set of places in the name that the pattern so far can end at, one bit a
 * place. It never backtracks, so no pattern is slow. */
typedef unsigned long long places;

static places step(const char *element, const char *name, places from)
{
    places to = *element == '*' ? from : 0;
    bool repeats = *element == '*' || *element == '+';
    for (size_t i = 0; name[i] != '\0'; i++) {
        bool reached = ((repeats ? from | to : from) >> i & 1) != 0;
        if (reached &&
            (repeats || *element == '?' ||
             (*element == '[' ? set_holds(element + 1, name[i]) : *element == name[i]))) {
            to |= 2ULL << i;
        }
    }
    return to;
}

/* Follows `pattern` to its end, or to the end of the alternative that it starts in. */
static places follow(const char *pattern, const char *name, places from)
{
    while (from != 0 && *pattern != '\0' && *pattern != ',' && *pattern != '}') {
        if (*pattern == '{') {
            places to = 0;
            for (; *pattern != '}'; pattern += 1 + strcspn(pattern + 1, ",}")) {
                to |= follow(pattern + 1, name, from);
            }
            from = to;
        } else {
            from = step(pattern, name, from);
            pattern = *pattern == '[' ? strchr(pattern, ']') : pattern;
        }
        pattern++;
    }
    return from;
}

bool pattern_matches_with(const char *pattern, const char *suffix, const char *name)
{
    size_t length = strlen(name);
    return length <= MAX_NAME &&
           (follow(suffix, name, follow(pattern, name, 1)) >> length & 1) != 0;
}

bool pattern_matches(const char *pattern, const char *name)
{
    return pattern_matches_with(pattern, "", name);
}

static const char *example_of(const char *set)
{
    const char *example = "x0123456789abcdefghijklmnopqrstuvwyz_";
    while (example[1] != '\0' && !set_holds(set, *example)) {
        example++;
    }
    return example;
}

static void spell(const char *pattern, strings *spellings);

/* Spells `pattern` with the text from `start` to `end`, inclusive, replaced by `choice`. */
static void spell_with(const char *pattern, const char *start, const char *end, const char *choice,
                       size_t length, strings *spellings)
{
    spell(text("%.*s%.*s%s", (int)(start - pattern), pattern, (int)length, choice, end + 1),
          spellings);
}

static void spell(const char *pattern, strings *spellings)
{
    const char *start = strpbrk(pattern, "{[*+?");
    if (spellings->count == MAX_SPELLINGS) {
        return;
    }
    if (start == NULL) {
        APPEND(*spellings, pattern);
    } else if (*start == '{') {
        for (const char *at = start; *at != '}'; at += 1 + strcspn(at + 1, ",}")) {
            spell_with(pattern, start, strchr(start, '}'), at + 1, strcspn(at + 1, ",}"),
                       spellings);
        }
    } else if (*start != '[') {
        spell_with(pattern, start, start, "x", *start != '*', spellings);
    } else if (start[strcspn(start, "]-!^")] != ']') {
        spell_with(pattern, start, strchr(start, ']'), example_of(start + 1), 1, spellings);
    } else {
        for (const char *at = start + 1; *at != ']'; at++) {
            spell_with(pattern, start, strchr(start, ']'), at, 1, spellings);
        }
    }
}

strings pattern_spellings(const char *pattern)
{
    strings spellings = {0};
    spell(pattern, &spellings);
    return spellings;
}
