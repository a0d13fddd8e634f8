#include "host/util.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *command_name = "keel";
int failure_status = 1;

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fprintf(stderr, "%s: ", command_name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(failure_status);
}

static void *obtained(void *block)
{
    if (!block) {
        die("out of memory");
    }
    return block;
}

void *allocate(size_t count, size_t size)
{
    return obtained(calloc(count ? count : 1, size));
}

void *reallocate(void *block, size_t count, size_t size)
{
    return obtained(count <= SIZE_MAX / size ? realloc(block, (count ? count : 1) * size) : NULL);
}

char *text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *result = obtained(size ? malloc(size) : NULL);
    va_start(arguments, format);
    vsnprintf(result, size, format, arguments);
    va_end(arguments);
    return result;
}

/* The capacity follows from the count: it doubles just before the count reaches a power of two. */
void *make_room(void *items, size_t count, size_t size)
{
    if ((count & (count + 1)) == 0) {
        items = reallocate(items, 2 * (count + 1), size);
    }
    memset((char *)items + (count + 1) * size, 0, size);
    return items;
}

void extend(strings *list, strings more)
{
    for (size_t i = 0; i < more.count; i++) {
        APPEND(*list, more.at[i]);
    }
}

bool contains(strings list, const char *string)
{
    for (size_t i = 0; i < list.count; i++) {
        if (strcmp(list.at[i], string) == 0) {
            return true;
        }
    }
    return false;
}

void add_once(strings *list, const char *item)
{
    if (!contains(*list, item)) {
        APPEND(*list, item);
    }
}

bool starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *string, const char *suffix)
{
    size_t length = strlen(string), tail = strlen(suffix);
    return length >= tail && strcmp(string + length - tail, suffix) == 0;
}

bool same_ignoring_case(const char *left, const char *right)
{
    for (; *left && tolower((unsigned char)*left) == tolower((unsigned char)*right); left++) {
        right++;
    }
    return !*left && !*right;
}

char *split_off(char **rest, const char *separators)
{
    char *piece = *rest;
    if (piece) {
        char *end = piece + strcspn(piece, separators);
        *rest = *end ? end + 1 : NULL;
        *end = '\0';
    }
    return piece;
}
