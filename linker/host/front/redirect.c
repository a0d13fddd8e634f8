/* Points a symbol elsewhere where the definition that ld chose would fail in silence. */
#include "linker/host/front/code_scan.h"
#include "linker/host/front/link.h"
#include "linker/host/script/vectors.h"

/* libstdc++ keeps these beside classes that a program may need. Its own are strong, and only abort.
 */
static void reclaim_throws(const struct link *link, const struct image *image, strings *aliases)
{
    static const struct {
        const char *name, *own_name;
    } throws[] = {
        {"_ZSt19__throw_ios_failurePKc", "__keel_throw"},
        {"_ZSt19__throw_ios_failurePKci", "__keel_throw"},
        {"_ZSt25__throw_bad_function_callv", "__keel_throw_bad_function_call"},
        {"_ZSt20__throw_future_errori", "__keel_throw_future_error"},
        {"_ZSt20__throw_system_errori", "__keel_throw_system_error"},
        {"_ZSt19__throw_regex_errorNSt15regex_constants10error_typeE", "__keel_throw_regex_error"},
    };
    for (size_t i = 0; i < COUNT(throws); i++) {
        const char *name = throws[i].name;
        if (image_symbol(image, name) && !is_keels(image, name, throws[i].own_name) &&
            !inputs_find(link->symbols, name, "TW")) {
            add_once(aliases, text("%s=%s", name, throws[i].own_name));
        }
    }
}

static bool uses_keels_ram(const struct image *image, const struct link *link)
{
    static const char *const calls[] = {"malloc", "realloc", "memalign", "aligned_alloc"};
    for (size_t i = 0; i < COUNT(calls); i++) {
        if (image_symbol(image, calls[i]) && !inputs_find(link->symbols, calls[i], "TW")) {
            return true;
        }
    }
    return inputs_find_prefix(link->symbols, "keel_bump_", "U") ||
           inputs_find_prefix(link->symbols, "keel_heap_", "U");
}

/* A program's allocator that starts at _end would hand out the RAM of keel's exit records. */
static void share_own_allocator(const struct link *link, const struct image *image,
                                strings *aliases)
{
    bool takes_ram =
        inputs_find(link->symbols, "_end", "U") || inputs_find(link->symbols, "end", "U");
    const char *own = image_symbol(image, "malloc") ? "malloc" : "_Znwj";
    const char *alias = text("__keel_take_forever=%s", own);
    if (takes_ram && image_symbol(image, "__keel_take_forever") && image_symbol(image, own) &&
        inputs_find(link->symbols, own, "TW") && !uses_keels_ram(image, link)) {
        add_once(aliases, alias);
    }
}

/* Vendors' start-up files give each handler a weak default that spins in silence. */
static void replace_spinning_defaults(const struct link *link, const struct image *image,
                                      strings *aliases)
{
    const struct symbol *vendors = image_symbol(image, "Default_Handler");
    vectors all = vectors_of(link->device);
    for (const struct vector *vector = all.at; vector != all.at + all.count; vector++) {
        for (const char **name = vector->names.at; *name; name++) {
            bool weak =
                inputs_find(link->symbols, *name, "W") && !inputs_find(link->symbols, *name, "T");
            const struct symbol *handler = weak ? image_symbol(image, *name) : NULL;
            const char *alias = text("%s=%s", *name, vector->fallback);
            if (handler && (only_spins(image, handler->value) ||
                            (vendors && vendors->value == handler->value))) {
                add_once(aliases, alias);
            }
        }
    }
}

void redirect(const struct link *link, const struct image *image, strings *aliases)
{
    reclaim_throws(link, image, aliases);
    share_own_allocator(link, image, aliases);
    if (!link->options->no_startup) {
        replace_spinning_defaults(link, image, aliases);
    }
}
