/* The variables and constants that the compiler has padded with a zone, and lists for each file. */
#include "qemu/device/sanitizer/objects.h"
#include "qemu/device/sanitizer/words.h"

struct global {
    uintptr_t start;
    size_t size, size_with_zone;
    const char *name, *module;
    uintptr_t has_dynamic_init;
    const struct {
        const char *file;
        int line;
    } * location;
    uintptr_t odr_indicator;
};

/* The script gathers the lists. It puts the last of these after the shadow, so that it too is clear
 * before any of the program runs. */
extern const struct global __keel_globals_start[], __keel_globals_end[], *__keel_last_global;

void __asan_register_globals(const struct global *list, size_t count)
{
    for (const struct global *global = list; global != list + count; global++) {
        __keel_allow(global->start, global->size, global->start + global->size_with_zone,
                     GLOBAL_ZONE);
    }
}

/* Destructors that run later should still be checked. */
void __asan_unregister_globals(const struct global *list, size_t count)
{
    (void)list;
    (void)count;
}

static const struct global *global_at(uintptr_t address)
{
    const struct global *global = __keel_last_global;
    if (global && address - global->start < global->size_with_zone) {
        return global;
    }
    for (global = __keel_globals_start; global != __keel_globals_end; global++) {
        if (address - global->start < global->size_with_zone) {
            return __keel_last_global = global;
        }
    }
    return NULL;
}

bool __keel_follows_constant(uintptr_t address)
{
    /* A zone holds zeros, which spares most reads the search. */
    const struct global *global = *(const char *)address ? NULL : global_at(address);
    return global && address - global->start >= global->size;
}

void __keel_describe_global(uintptr_t address)
{
    const struct global *global = global_at(address);
    if (!global) {
        return;
    }
    __keel_say_where(address, global->start, global->size);
    __keel_say("global '%s'", global->name[0] == '*' ? "string literal" : global->name);
    if (global->location) {
        __keel_say(" of %s:%d", global->location->file, global->location->line);
    }
}

/* These serve a check on the order of initialisation, which keel does not make. */
void __asan_before_dynamic_init(const char *module)
{
    (void)module;
}

void __asan_after_dynamic_init(void) {}
