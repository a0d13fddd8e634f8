#include "check/image/names.h"

#include <ctype.h>
#include <string.h>

/* The length of "operator<<" or "operator new" at the start of `at`, or else 0. */
static size_t operator_length(const char *name, const char *at)
{
    size_t length = strlen("operator");
    if (!starts_with(at, "operator") || (at != name && at[-1] != ':' && at[-1] != ' ') ||
        isalnum((unsigned char)at[length]) || at[length] == '_') {
        return 0;
    }
    if (starts_with(at + length, "()")) {
        return length + 2;
    }
    return length + strcspn(at + length, at[length] == ' ' ? "(<" : "( ");
}

const char *plain_name(const char *name)
{
    char *plain = allocate(strlen(name) + 1, 1), *out = plain;
    int nesting = 0;
    for (const char *at = name; *at; at++) {
        size_t length = nesting ? 0 : operator_length(name, at);
        if (length) {
            for (const char *end = at + length; at != end; at++) {
                *out++ = (char)(*at == ' ' ? '_' : *at);
            }
            at--;
        } else if (!nesting && starts_with(at, "(anonymous namespace)::")) {
            at += strlen("(anonymous namespace):");
        } else if (strchr("<([", *at) || (nesting && strchr(">)]", *at))) {
            nesting += strchr("<([", *at) ? 1 : -1;
        } else if (!nesting && *at == ' ') {
            /* A qualifier or a note may follow, but anything else follows the result's type. */
            size_t word = strspn(at + 1, "constvlaie&");
            bool is_qualifier =
                starts_with(at, " const") || starts_with(at, " volatile") || at[1] == '&';
            is_qualifier &= strchr(" :", at[1 + word]) != NULL;
            out = is_qualifier || strchr("[<", at[1]) ? out : plain;
            at += is_qualifier ? word : 0;
        } else if (!nesting) {
            *out++ = *at;
        }
    }
    *out = '\0';
    return plain;
}

bool is_symbol_of(const char *symbol, const char *name)
{
    size_t length = strlen(name);
    return strncmp(symbol, name, length) == 0 && (!symbol[length] || symbol[length] == '.');
}

functions functions_named(const struct program *program, const char *name)
{
    functions found = {0};
    for (size_t i = 0; i < program->image->symbols.count; i++) {
        const struct symbol *symbol = &program->image->symbols.at[i];
        if (symbol->type != STT_OBJECT && symbol->type != STT_FILE &&
            (is_symbol_of(symbol->name, name) || strcmp(program->plain_names[i], name) == 0)) {
            add_function_once(&found, function_at(program, symbol->value));
        }
    }
    for (size_t i = 0; found.count == 0 && i < program->functions.count; i++) {
        if (strcmp(program->functions.at[i].symbol, name) == 0) {
            APPEND(found, &program->functions.at[i]);
        }
    }
    return found;
}

bool is_standard_library(const struct function *function)
{
    return starts_with(function->plain_name, "std::") ||
           starts_with(function->plain_name, "__gnu_cxx::");
}

bool is_veneer(const struct function *function)
{
    const char *symbol = function->symbol;
    return starts_with(symbol, "__") &&
           (ends_with(symbol, "_veneer") || ends_with(symbol, "_from_arm") ||
            ends_with(symbol, "_from_thumb") || strstr(symbol, "Thunk_"));
}
