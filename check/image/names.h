/* Functions by the names that their authors know them by. */
#pragma once

#include "check/image/program.h"

/* A demangled name as one word: without its result, parameters and template arguments. */
const char *plain_name(const char *name);

/* The functions that a symbol or a plain name stands for: overloads, instances of a template,
 * static namesakes and clones too. */
functions functions_named(const struct program *program, const char *name);

/* Whether `symbol` is `name`, or that of a clone or a local variable such as "name.1". */
bool is_symbol_of(const char *symbol, const char *name);

bool is_standard_library(const struct function *function);

/* Whether the linker has made it, only to reach a function that is far away or in another state. */
bool is_veneer(const struct function *function);
