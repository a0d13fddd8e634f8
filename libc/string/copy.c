/* Copying and joining strings, and the lesser ways to copy or clear memory. */
#define _GNU_SOURCE
#include <string.h>

#include "words.h"

/* Returns the address of the terminator that it wrote. */
INLINE char *copy_string(char *to, const char *from)
{
    if (!KEEL_SMALL && both_aligned(to, from)) {
        for (word next; !has_zero_byte(next = word_at(from)); to += WORD, from += WORD) {
            *(word *)to = next;
        }
    }
    /* A taken branch costs as much as a byte does. */
    enum { STRIDE = KEEL_SMALL ? 1 : 4 };
    for (;; to += STRIDE, from += STRIDE) {
#pragma GCC unroll 4
        for (int i = 0; i < STRIDE; i++) {
            if (!(to[i] = from[i])) {
                return to + i;
            }
        }
    }
}

REPLACEABLE char *stpcpy(char *restrict to, const char *restrict from)
{
    return copy_string(to, from);
}

REPLACEABLE char *strcpy(char *restrict to, const char *restrict from)
{
    copy_string(to, from);
    return to;
}

REPLACEABLE char *strcat(char *restrict to, const char *restrict from)
{
    strcpy(to + strlen(to), from);
    return to;
}

/* Returns the address of the first terminator that it wrote, or the end of the field. */
INLINE char *fill_field(char *to, const char *from, size_t size)
{
    size_t length = strnlen(from, size);
    memcpy(to, from, length);
    return memset(to + length, 0, size - length);
}

REPLACEABLE char *stpncpy(char *restrict to, const char *restrict from, size_t size)
{
    return fill_field(to, from, size);
}

REPLACEABLE char *strncpy(char *restrict to, const char *restrict from, size_t size)
{
    fill_field(to, from, size);
    return to;
}

static void copy_and_terminate(char *to, const char *from, size_t length)
{
    to[length] = '\0';
    memcpy(to, from, length);
}

REPLACEABLE char *strncat(char *restrict to, const char *restrict from, size_t most)
{
    copy_and_terminate(to + strlen(to), from, strnlen(from, most));
    return to;
}

REPLACEABLE size_t strlcpy(char *to, const char *from, size_t size)
{
    size_t length = strlen(from);
    if (size) {
        copy_and_terminate(to, from, length < size ? length : size - 1);
    }
    return length;
}

REPLACEABLE size_t strlcat(char *to, const char *from, size_t size)
{
    size_t used = strnlen(to, size);
    return used + strlcpy(to + used, from, size - used);
}

REPLACEABLE void *mempcpy(void *to, const void *from, size_t count)
{
    return (byte *)memcpy(to, from, count) + count;
}

REPLACEABLE void *memccpy(void *restrict to, const void *restrict from, int last, size_t count)
{
    const byte *found = memchr(from, last, count);
    void *end = mempcpy(to, from, found ? (size_t)(found - (const byte *)from) + 1 : count);
    return found ? end : NULL;
}

REPLACEABLE void bzero(void *to, size_t count)
{
    memset(to, 0, count);
}

/* keel is built without LTO, so no caller's optimiser can drop these stores. */
REPLACEABLE ALIAS(bzero) void explicit_bzero(void *to, size_t count);
