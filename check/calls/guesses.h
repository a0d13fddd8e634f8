/* A net below the rule that a call reaches only functions of its own type. */
#pragma once

#include "check/image/program.h"

/* The choice for one type of call, and the functions that differ from it only by a void pointer. */
struct typed_choice {
    struct function *choice;
    functions near;
    bool near_is_loose; /* nothing in their types makes them near */
};
typedef LIST(struct typed_choice) typed_choices;

/* Adds to each choice its near functions, and the strays: those whose address is taken but which no
 * call accounts for. A guess is left out where it alone would suggest recursion. */
void admit_casts(const struct program *program, typed_choices choices);
