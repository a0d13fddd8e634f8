#include "linker/host/front/link.h"
#include "linker/host/script/script.h"

static void add_if(strings *objects, bool wanted, const char *name)
{
    if (wanted) {
        APPEND(*objects, name);
    }
}

strings library_objects(const struct link *link)
{
    const struct options *options = link->options;
    strings objects = {0};
    add_if(&objects, options->no_destructors, "no-destructors");
    add_if(&objects, options->integer_printf, "printf-int");
    add_if(&objects, inputs_find(link->symbols, "_ZSt15set_new_handlerPFvvE", "U"), "new-handler");
    add_if(&objects, inputs_find(link->symbols, "__cxa_atexit", "TW"), "own-cxa-atexit");
    add_if(&objects, !inputs_find(link->symbols, "_Unwind_Backtrace", "U"), "no-unwinder");
    return objects;
}

/* Whether the program has newlib's system call, and keel's hook would otherwise lead nowhere. */
static bool stands_in(const struct link *link, const char *call, const char *hook)
{
    return !link->options->semihosting && inputs_find(link->symbols, call, "TW") &&
           !inputs_find(link->symbols, hook, "TWU");
}

strings chosen_objects(const struct link *link)
{
    const struct options *options = link->options;
    const struct device *device = link->device;
    bool startup = !options->no_startup, arm7 = device->architecture == ARMV4T;

    strings objects = {0};
    add_if(&objects, options->halt_on_panic, "panic-halt");
    add_if(&objects, options->semihosting, "semihosting");
    add_if(&objects, options->no_startup, "no-startup");
    add_if(&objects, stands_in(link, "_write", "keel_console_write"), "console-on-write");
    add_if(&objects, stands_in(link, "_read", "keel_console_read"), "console-on-read");
    add_if(&objects, stands_in(link, "_exit", "_Exit"), "own-exit");
    extend(&objects, library_objects(link));

    add_if(&objects, startup, "reset");
    add_if(&objects, startup, "steps");
    add_if(&objects, startup && arm7, "vectors");
    add_if(&objects, startup && arm7, "canaries");
    add_if(&objects, guard_of(link) == GUARD_MPU, "guard-mpu");
    add_if(&objects, guard_of(link) == GUARD_LIMIT, "guard-limit");
    add_if(&objects, startup && device->has_data_cache, "data-cache");

    static const char *const quirks[] = {"reset-lpc2000", "reset-at91", "versatilepb"};
    for (size_t i = 0; i < COUNT(quirks); i++) {
        add_if(&objects, has_quirk(device, quirks[i]), quirks[i]);
    }
    return objects;
}

enum guard guard_of(const struct link *link)
{
    const struct device *device = link->device;
    if (link->options->no_guard || link->options->no_startup) {
        return GUARD_NONE;
    }
    if (device->architecture == ARMV8M_MAIN) {
        return GUARD_LIMIT;
    }
    bool classic_mpu = device->has_mpu && device->architecture != ARMV8M_BASE;
    return classic_mpu && device->guard.size ? GUARD_MPU : GUARD_NONE;
}
