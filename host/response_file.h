/* Arguments that stand in a file, as @FILE gives them to GCC and ld. */
#pragma once

#include "host/util.h"

/* Appends `word`, or the words of the file if it is @FILE. They are split at white space, with
 * quotes and backslashes, and may name further files. If FILE cannot be read, `word` stays. */
void append_expanded(strings *words, const char *word);
