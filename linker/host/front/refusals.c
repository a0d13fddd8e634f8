/* Refuses code that needs what keel leaves out. Without the toolchain's libraries such code has
 * undefined references; with them it would link, and then be large or go wrong unnoticed. */
#include <string.h>

#include "linker/host/front/link.h"

static bool same_place(const struct input_symbol *left, const struct input_symbol *right)
{
    return strcmp(left->file, right->file) == 0 && left->member && right->member &&
           strcmp(left->member, right->member) == 0;
}

static bool is_only_definition(const struct link *link, const struct input_symbol *symbol)
{
    return inputs_find(link->symbols, symbol->name, "TDBR") == symbol &&
           !inputs_find(inputs_after(link->symbols, symbol), symbol->name, "TDBR");
}

/* The list of inputs also has the members of libraries that the link did not need. */
static bool is_linked(const struct link *link, const struct image *image,
                      const struct input_symbol *symbol)
{
    bool linked = !symbol->member;
    for (size_t i = 0; !linked && i < link->symbols.count; i++) {
        const struct input_symbol *other = &link->symbols.at[i];
        linked = same_place(other, symbol) && is_only_definition(link, other) &&
                 image_symbol(image, other->name);
    }
    return linked;
}

/* libstdc++'s own classes have type_info, so what counts is who refers to it. */
static void refuse_rtti(const struct link *link, const struct image *image)
{
    for (size_t i = 0; i < link->symbols.count; i++) {
        const struct input_symbol *symbol = &link->symbols.at[i];
        bool sign = starts_with(symbol->name, "_ZTVN10__cxxabiv1") ||
                    starts_with(symbol->name, "_ZTI") ||
                    starts_with(symbol->name, "__dynamic_cast");
        if (sign && symbol->kind == 'U' && image_symbol(image, symbol->name) &&
            is_linked(link, image, symbol)) {
            die("%s needs type_info\nkeel: %s", input_place(symbol), rtti_remedy);
        }
    }
}

static void refuse_exceptions(const struct link *link, const struct image *image)
{
    static const char *const signs[] = {"__gxx_personality_v0", "__gcc_personality_v0",
                                        "__cxa_throw", "__cxa_rethrow", "__cxa_begin_catch"};
    for (size_t i = 0; i < COUNT(signs); i++) {
        if (image_symbol(image, signs[i])) {
            const struct input_symbol *user = inputs_find(link->symbols, signs[i], "U");
            die("%s needs %s\nkeel: %s", user ? input_place(user) : "the program", signs[i],
                exceptions_remedy);
        }
    }
}

void refuse_unsupported(const struct link *link, const struct image *image)
{
    refuse_exceptions(link, image);
    refuse_rtti(link, image);
    if (image_symbol(image, "on_exit") && image_symbol(image, "__register_exitproc")) {
        die("keel's exit would not run what newlib's on_exit registers: use atexit");
    }
}
