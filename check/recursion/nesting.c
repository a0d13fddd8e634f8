/* Recursion through objects that hold others of their kind, as decorators and callbacks do. It runs
 * through functions that the compiler and the library have written, so it goes by the class. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "check/calls/vtables.h"
#include "check/image/names.h"
#include "check/recursion/recursion.h"

static const struct {
    const char *name, *workings;
} wrappers[] = {{"std::function", "std::_Function_"}, {"std::shared_ptr", "std::_Sp_counted_"}};

static bool is_in_word(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static bool mentions(const char *whole, const char *word)
{
    for (const char *at = whole; (at = strstr(at, word)); at++) {
        if ((at == whole || !is_in_word(at[-1])) && !is_in_word(at[strlen(word)])) {
            return true;
        }
    }
    return false;
}

static const char *last_part(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

static bool belongs_to(const char *plain, const char *whole, const char *class)
{
    for (size_t i = 0; i < COUNT(wrappers); i++) {
        if (strcmp(class, wrappers[i].name) == 0) {
            return starts_with(plain, wrappers[i].workings);
        }
    }
    return mentions(starts_with(plain, "std::") ? whole : plain, class) && strstr(plain, "::");
}

/* Its members, its overriders, and the library's templates that are made for it. */
static functions family_of(struct program *program, const char *class)
{
    functions family = {0}, virtuals = {0};
    for (size_t i = 0; i < program->image->symbols.count; i++) {
        const struct symbol *symbol = &program->image->symbols.at[i];
        if (symbol->type == STT_FUNC &&
            belongs_to(program->plain_names[i], program->names[i], class)) {
            add_function_once(&family, function_at(program, symbol->value));
        }
    }
    dies classes = all_classes(program);
    for (size_t i = 0; i < classes.count; i++) {
        const char *name = dwarf_diename(&classes.at[i]);
        if (name && is_polymorphic(&classes.at[i]) &&
            strcmp(plain_name(name), last_part(class)) == 0) {
            functions_in_slot(program, &classes.at[i], ANY_SLOT, &virtuals);
        }
    }
    for (size_t i = 0; i < virtuals.count; i++) {
        add_function_once(&family, virtuals.at[i]);
    }
    free(classes.at);
    free(virtuals.at);
    return family;
}

static bool is_destructor(const struct function *function)
{
    return *last_part(function->plain_name) == '~';
}

/* Each object has at most one call of each method under way, whichever class has overridden it. */
static uint32_t method_of(const struct function *function)
{
    const char *name = last_part(function->plain_name);
    const char *parameters = strstr(function->name, text("::%s(", name));
    return hash_text(1, is_destructor(function) ? "~" : parameters ? parameters : name);
}

static void limit_indirect_calls(struct function *function, uint32_t most, uint32_t share)
{
    functions choices = function->reached_from;
    struct function *gate = new_gate(most);
    gate->facts.share = share;
    function->reached_from = (functions){0};
    link_call(gate, function);
    gate->reached_from = choices;
    for (size_t i = 0; i < choices.count; i++) {
        for (size_t k = 0; k < choices.at[i]->calls.count; k++) {
            struct call *call = choices.at[i]->calls.at[k];
            call->callee = call->callee == function ? gate : call->callee;
        }
    }
}

static bool calls_itself_directly(struct function *function)
{
    uint32_t mark = new_visit();
    functions pending = {0};
    APPEND(pending, function);
    while (pending.count && function->mark != mark) {
        const calls *callers = &pending.at[--pending.count]->callers;
        for (size_t i = 0; i < callers->count; i++) {
            struct function *caller = callers->at[i]->caller;
            if (caller->mark != mark && !callers->at[i]->withdrawn &&
                !caller->facts.reports_failure) {
                caller->mark = mark;
                APPEND(pending, caller);
            }
        }
    }
    free(pending.at);
    return function->mark == mark;
}

bool limit_nesting(struct program *program, const char *name, uint32_t most)
{
    functions family = family_of(program, name);
    for (size_t i = 0; i < family.count; i++) {
        struct function *member = family.at[i];
        if (member->reached_from.count) {
            limit_indirect_calls(member, most, hash_text(method_of(member), name) | 1);
        }
        /* A method that calls itself by name may do so on one object, and needs a fact of its own.
         * The innermost object may make one more call, for a member that is empty. */
        bool is_for_each_object =
            member->is_virtual || is_destructor(member) || is_standard_library(member);
        if (is_for_each_object && !member->facts.recursion && calls_itself_directly(member)) {
            member->facts.recursion = most + 1;
        }
    }
    free(family.at);
    return family.count > 0;
}

/* The first class in a template's arguments that is not the library's. */
static const char *programs_argument(const char *name)
{
    for (const char *at = name; (at = strpbrk(at, "<,")); at++) {
        const char *start = at + 1 + (at[1] == ' ');
        start +=
            starts_with(start, "(anonymous namespace)::") ? strlen("(anonymous namespace)::") : 0;
        const char *word = text("%.*s", (int)strcspn(start, "<>,*&( "), start);
        if (*word && !starts_with(word, "std::") && *word != '_' &&
            !mentions("bool char short int long unsigned signed float double void true false",
                      word) &&
            !isdigit((unsigned char)*word)) {
            return word;
        }
    }
    return NULL;
}

const char *nesting_class(calls cycle)
{
    const char *called = NULL, *destroyed = NULL, *argument = NULL;
    bool is_all_library = true;
    for (size_t i = 0; i < cycle.count; i++) {
        const struct function *caller = cycle.at[i]->caller;
        if (caller->kind == FUNCTION_CHOICE) {
            continue;
        }
        for (size_t k = 0; k < COUNT(wrappers); k++) {
            if (starts_with(caller->plain_name, wrappers[k].workings)) {
                return wrappers[k].name;
            }
        }
        const char *plain = caller->plain_name;
        called = cycle.at[i]->class_name ? plain_name(cycle.at[i]->class_name) : called;
        is_all_library &= is_standard_library(caller);
        if (is_standard_library(caller)) {
            argument = argument ? argument : programs_argument(caller->name);
        } else if (is_destructor(caller) && last_part(plain) - plain > 2) {
            destroyed = text("%.*s", (int)(last_part(plain) - plain - 2), plain);
        }
    }
    return called ? called : destroyed ? destroyed : is_all_library ? argument : NULL;
}
