/* The variables and constants that the compiler has padded with a zone, and lists for each file. */
#include "qemu/device/sanitizer/objects.h"
#include "qemu/device/sanitizer/words.h"

enum { HINTS = 32 };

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

/* The script gathers the lists. */
extern const struct global __keel_globals_start[], __keel_globals_end[];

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

INLINE bool covers(const struct global *global, uintptr_t address)
{
    return address - global->start < global->size_with_zone;
}

static const struct global *global_at(uintptr_t address)
{
    for (const struct global *global = __keel_globals_start; global != __keel_globals_end;
         global++) {
        if (covers(global, address)) {
            return global;
        }
    }
    return NULL;
}

/* A zone holds zeros, and ends on a multiple of LEAST_ZONE. */
static bool may_be_in_zone(uintptr_t address)
{
    for (; address % 4; address++) {
        if (*(const char *)address) {
            return false;
        }
    }
    for (; address % LEAST_ZONE; address += 4) {
        if (*(const uint32_t *)address) {
            return false;
        }
    }
    return true;
}

bool __keel_follows_constant(uintptr_t address)
{
    /* Where the latest searches ended, by address. A check may run before this has been cleared. */
    static uint16_t hints[HINTS];
    if (*(const char *)address || !may_be_in_zone(address)) {
        return false;
    }
    uint16_t *hint = &hints[address / (2 * LEAST_ZONE) % HINTS];
    const struct global *global = __keel_globals_start + *hint;
    if (global >= __keel_globals_end || !covers(global, address)) {
        global = global_at(address);
        *hint = global ? (uint16_t)(global - __keel_globals_start) : *hint;
    }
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
