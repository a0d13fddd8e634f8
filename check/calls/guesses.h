/* The functions that a call could reach only through a cast that the image does not show. */
#pragma once

#include "check/types/signature.h"

/* The targets of the calls through one type. `is_typed` is false if the type is itself a guess. */
struct typed_choice {
    struct function *choice;
    struct signature signature;
    bool is_typed;
    bool is_doubted; /* these calls may be given values of other types */
};
typedef LIST(struct typed_choice) typed_choices;

/* Adds the guesses to each choice. A guess that would close a cycle is counted once. */
void add_guesses(struct program *program, typed_choices choices);
