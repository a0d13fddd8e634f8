/* Errors, memory and text for the host commands. They are short-lived, and exit frees for them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* What die starts with. Reading the command line sets it. */
extern const char *command_name;

/* The status that die exits with: 1 unless the command's interface names another. */
extern int failure_status;

/* Prints "COMMAND: message" on stderr and exits. */
_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* These die when memory runs out. `allocate` clears what it returns. */
void *allocate(size_t count, size_t size);
void *reallocate(void *block, size_t count, size_t size);
char *text(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A growing array: `LIST(int) numbers = {0}; APPEND(numbers, 1);` */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        __typeof__(type) *at;                                                                      \
        size_t count;                                                                              \
    }
#define APPEND(list, ...)                                                                          \
    ((list).at = make_room((list).at, (list).count, sizeof(__typeof__(*(list).at))),               \
     (list).at[(list).count] = (__VA_ARGS__), (void)(list).count++)
void *make_room(void *items, size_t count, size_t size);

/* The slot after the last item is always NULL, so `at` can serve as an argv. */
typedef LIST(const char *) strings;

void extend(strings *list, strings more);
#define EXTEND(list, ...)                                                                          \
    extend(&(list),                                                                                \
           (strings){(const char *[]){__VA_ARGS__}, COUNT(((const char *[]){__VA_ARGS__}))})
bool contains(strings list, const char *string);
void add_once(strings *list, const char *item);

bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
bool same_ignoring_case(const char *left, const char *right);

/* strsep: ends the next piece of `*rest` in place and returns it, or NULL after the last. */
char *split_off(char **rest, const char *separators);

/* Returns the whole file with a NUL after it, and its length if asked. Dies if it is unreadable. */
char *read_file(const char *path, size_t *length);
void write_file(const char *path, const void *bytes, size_t length);

/* For a file that is written in pieces. Each dies with the cause if it fails. */
FILE *create_file(const char *path);
void close_file(FILE *file, const char *path);

bool is_readable(const char *path);

/* The parts of a path after and before its last '/'. */
const char *file_name(const char *path);
char *folder_of(const char *path);

/* The names in a folder, sorted, without hidden ones. Anything but a folder has none. */
strings folder_entries(const char *path);

/* The root of the installed tree, for a command that is `depth` folders below it. */
char *installed_root(int depth);
