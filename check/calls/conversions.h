/* A function may be cast to the type of the pointer that keeps it, and cast back for the call. A
 * cast leaves no trace, so such a call seems to be of the pointer's type. */
#pragma once

#include "check/types/signature.h"

struct disguise {
    struct function *function;
    struct signature signature;
};
typedef LIST(struct disguise) disguises;

/* The functions that data, a store or an argument puts in a pointer of a type not their own. */
disguises find_disguises(struct program *program);
