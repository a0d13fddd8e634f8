/* What -fsanitize=undefined calls. Each stops the program, so the names that end in _abort are the
 * same functions, but for one that first weeds out false alarms. The layouts are those of the
 * compilers' own runtime. */
#include <stdbool.h>
#include <string.h>

#include "qemu/device/sanitizer/words.h"

struct location {
    const char *file;
    uint32_t line, column;
};

struct type {
    uint16_t kind, info; /* an integer's info is the log of its bits, doubled, and 1 if signed */
    char name[];
};
enum { INTEGER = 0 };

struct one_type {
    struct location location;
    const struct type *type;
};

struct two_types {
    struct location location;
    const struct type *left, *right;
};

/* A value that does not fit in a word is passed by its address. */
typedef uintptr_t value;

static int64_t integer(const struct type *type, value bits)
{
    unsigned width = 1U << (type->info >> 1);
    if (width > 32) {
        return *(const int64_t *)bits;
    }
    return type->info & 1 ? (int32_t)(bits << (32 - width)) >> (32 - width) : (int64_t)bits;
}

static void say_value(const struct type *type, value bits)
{
    if (type->kind == INTEGER) {
        __keel_say(type->info & 1 ? "%lld" : "%llu", integer(type, bits));
    } else {
        __keel_say("a %s", type->name);
    }
}

/* The backtrace gives the place too, but only with debug information. */
static _Noreturn void stop(const struct location *location, const void *caller)
{
    __keel_say(", at %s:%lu", location->file ? location->file : "?", location->line);
    __keel_panic_as_said(KEEL_PANIC_UNDEFINED, 0, caller);
}

#define HANDLER(name, ...)                                                                         \
    void __ubsan_handle_##name##_abort(__VA_ARGS__) ALIAS(__ubsan_handle_##name);                  \
    void __ubsan_handle_##name(__VA_ARGS__)

static _Noreturn void overflow(const struct one_type *data, value left, char sign, value right,
                               const void *caller)
{
    bool by_zero = sign == '/' && (data->type->kind != INTEGER || !integer(data->type, right));
    __keel_say("%s: ", by_zero ? "division by zero" : "integer overflow");
    say_value(data->type, left);
    __keel_say(" %c ", sign);
    say_value(data->type, right);
    __keel_say(" in %s", data->type->name);
    stop(&data->location, caller);
}

#define OVERFLOWS(name, sign)                                                                      \
    HANDLER(name##_overflow, const struct one_type *data, value left, value right)                 \
    {                                                                                              \
        overflow(data, left, sign, right, CALLER);                                                 \
    }
OVERFLOWS(add, '+')
OVERFLOWS(sub, '-')
OVERFLOWS(mul, '*')
OVERFLOWS(divrem, '/')

/* For a check whose message has one value, between two pieces of text. */
#define WITH_VALUE(check, data_type, member, before, after, named)                                 \
    HANDLER(check, const struct data_type *data, value bits)                                       \
    {                                                                                              \
        __keel_say(before);                                                                        \
        say_value(data->member, bits);                                                             \
        __keel_say(after, data->named->name);                                                      \
        stop(&data->location, CALLER);                                                             \
    }
WITH_VALUE(negate_overflow, one_type, type, "integer overflow: the negation of ", " in %s", type)
WITH_VALUE(vla_bound_not_positive, one_type, type, "an array's length is ", " in %s", type)
WITH_VALUE(out_of_bounds, two_types, right, "array overflow: index ", " is out of bounds for %s",
           left)
WITH_VALUE(float_cast_overflow, two_types, left, "conversion overflow: ", " does not fit in %s",
           right)

HANDLER(load_invalid_value, const struct one_type *data, value bits)
{
    __keel_say("%u is no valid value of %s", bits, data->type->name);
    stop(&data->location, CALLER);
}

HANDLER(shift_out_of_bounds, const struct two_types *data, value left, value right)
{
    __keel_say("shift overflow: ");
    say_value(data->left, left);
    __keel_say(" shifted by ");
    say_value(data->right, right);
    __keel_say(" in %s", data->left->name);
    stop(&data->location, CALLER);
}

struct mismatch {
    struct location location;
    const struct type *type;
    uint8_t alignment_log;
};

/* A type's name is in quotes. */
static bool is_struct(const struct type *type)
{
    return strstr(type->name, "struct ") && !strchr(type->name, '*');
}

/* GCC checks a reference to a function, a type that it cannot name, and forgets the Thumb bit. It
 * also asks a base class for the alignment of its virtual bases, which lie elsewhere. A struct that
 * is aligned only to 4 does no harm on these cores. */
static bool is_false_alarm(const struct type *type, unsigned alignment, value address)
{
    return address % 2 ? type->name[1] == '<'
                       : alignment == 8 && address % 8 == 4 && is_struct(type);
}

static _Noreturn void mismatched(const struct mismatch *data, value address, const void *caller)
{
    unsigned alignment = 1U << data->alignment_log;
    if (!address) {
        __keel_say("use of a null pointer to %s", data->type->name);
    } else if (address % alignment) {
        __keel_say("%p is misaligned for %s, which needs %u", (void *)address, data->type->name,
                   alignment);
    } else {
        __keel_say("buffer overflow: %p has too little room for %s", (void *)address,
                   data->type->name);
    }
    stop(&data->location, caller);
}

void __ubsan_handle_type_mismatch_v1(const struct mismatch *data, value address)
{
    if (!is_false_alarm(data->type, 1U << data->alignment_log, address)) {
        mismatched(data, address, CALLER);
    }
}

void __ubsan_handle_type_mismatch_v1_abort(const struct mismatch *data, value address)
{
    mismatched(data, address, CALLER);
}

HANDLER(pointer_overflow, const struct location *location, value base, value result)
{
    __keel_say("pointer overflow: from %p to %p", (void *)base, (void *)result);
    stop(location, CALLER);
}

struct argument {
    struct location location, attribute;
    int number;
};

HANDLER(nonnull_arg, const struct argument *data)
{
    __keel_say("argument %d is null, and is declared never to be", data->number);
    stop(&data->location, CALLER);
}

HANDLER(nonnull_return_v1, const struct location *attribute, const struct location *location)
{
    __keel_say("the result is null, and is declared at line %lu never to be", attribute->line);
    stop(location, CALLER);
}

#define SAYING(name, words)                                                                        \
    HANDLER(name, const struct location *location)                                                 \
    {                                                                                              \
        __keel_say(words);                                                                         \
        stop(location, CALLER);                                                                    \
    }
SAYING(builtin_unreachable, "__builtin_unreachable was reached")
SAYING(missing_return, "a function ended without returning its value")
SAYING(invalid_builtin, "clz or ctz of 0")
