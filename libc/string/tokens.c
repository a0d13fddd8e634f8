/* Splitting a string at any of a set of characters. */
#define _GNU_SOURCE
#include <stdbool.h>
#include <string.h>

#include "abi/tls.h"
#include "crt/opaque.h"

/* The terminator counts as a member of every set. */
INLINE bool is_one_of(char c, const char *set)
{
    char member;
    do {
        if ((member = *set++) == c) {
            return true;
        }
    } while (member != '\0');
    return false;
}

INLINE char *first_outside(const char *text, const char *set)
{
    char next;
    while ((next = *text++) != '\0' && is_one_of(next, set)) {
    }
    return (char *)text - 1;
}

/* Separators are mostly spaces and punctuation, whose codes lie below those of letters and digits.
 * So a bound on the members spares most characters a search of the set. */
INLINE char *first_inside(const char *text, const char *set)
{
    unsigned bound = 0, next;
    const char *member = set;
    do {
        bound |= next = (unsigned char)*member++;
    } while (!KEEL_SMALL && next);
    do {
        do {
            next = (unsigned char)*text++;
        } while (!KEEL_SMALL && next > bound);
    } while (!is_one_of((char)next, set));
    /* Hides the pointer, or GCC keeps its last value too, which costs each turn a second branch. */
    return (char *)OPAQUE(text) - 1;
}

REPLACEABLE size_t strspn(const char *text, const char *accepted)
{
    return (size_t)(first_outside(text, accepted) - text);
}

REPLACEABLE size_t strcspn(const char *text, const char *rejected)
{
    return (size_t)(first_inside(text, rejected) - text);
}

REPLACEABLE char *strpbrk(const char *text, const char *wanted)
{
    char *found = first_inside(text, wanted);
    return *found ? found : NULL;
}

/* Ends the token at its separator. Returns what follows, or NULL if nothing does. */
INLINE char *cut(char *token, const char *separators)
{
    char *end = first_inside(token, separators);
    if (*end == '\0') {
        return NULL;
    }
    *end = '\0';
    return end + 1;
}

REPLACEABLE char *strsep(char **rest, const char *separators)
{
    char *token = *rest;
    if (token) {
        *rest = cut(token, separators);
    }
    return token;
}

REPLACEABLE char *strtok_r(char *restrict text, const char *restrict separators,
                           char **restrict rest)
{
    char *token = text ? text : *rest;
    if (!token) {
        return NULL;
    }
    token = first_outside(token, separators);
    *rest = cut(token, separators);
    return *token ? token : NULL;
}

/* In a kernel's own context, strtok takes a field that newlib-nano leaves unused. */
REPLACEABLE char *strtok(char *restrict text, const char *restrict separators)
{
    void *rest = &__keel_reent_head.current->__sf;
    if (context_is_shared()) {
        require_own_state(CALLER);
        rest = &running_tls()->next_token;
    }
    return strtok_r(text, separators, rest);
}
