/* A function's type, in a form that is the same in every unit. */
#pragma once

#include "check/types/layout.h"

enum { MOST_PARAMETERS = 8 };

/* The `count` of a signature that stands for something else than a function pointer. */
enum { NO_FUNCTION = 1 << 16 };

/* Compared with memcmp, so it has no padding. All zeros is void (void). */
struct signature {
    uint32_t result, count, parameters[MOST_PARAMETERS]; /* `this` is left out */
    uint32_t flags;
};

/* False if `type` is not a pointer to a function or to a member function. */
bool signature_of_pointer(struct type type, struct signature *out);
bool signature_of_function(struct program *program, const struct function *function,
                           struct signature *out);

/* The class of `this`, for a pointer to a member function. */
bool class_of_method(struct type type, Dwarf_Die *class);

enum match { NO_MATCH, MATCH_BY_CAST, MATCH };

/* A cast is needed where one has a pointer to void and the other some other pointer. */
enum match match_call(const struct signature *pointer, const struct signature *function);

/* Whether the call passes all that the function takes, or the pointer has no parameters, as one
 * that keeps functions of any type has. */
bool could_be_cast(const struct signature *pointer, const struct signature *function);

/* Whether only the C++ library's own workings can have this type. */
bool is_library_signature(const struct signature *signature);
bool is_member_signature(const struct signature *signature);

/* Whether the argument of that number, counting `this`, points to something other than void. */
bool takes_typed_pointer(const struct signature *signature, unsigned number);

/* The most core registers that a call's arguments can take. */
unsigned argument_registers(const struct signature *signature);
