#include <string.h>

#include "linker/host/plan/plan.h"

void add_if(strings *list, bool wanted, const char *item)
{
    if (wanted) {
        APPEND(*list, item);
    }
}

static const char *fpu_of(const struct device *device)
{
    const char *named = strstr(device->cpu_flags, "-mfpu=");
    if (named) {
        return strchr(named, '=') + 1;
    }
    return strcmp(device->core, "cortex-m4") == 0    ? "fpv4-sp-d16"
           : strcmp(device->core, "cortex-m33") == 0 ? "fpv5-sp-d16"
                                                     : "fpv5-d16";
}

struct variant plan_variant(const struct options *options)
{
    static const char *const names[] = {[ARMV4T] = "armv4t",
                                        [ARMV6M] = "armv6m",
                                        [ARMV7M] = "armv7m",
                                        [ARMV8M_BASE] = "armv6m",
                                        [ARMV8M_MAIN] = "armv7m"};
    bool soft = strcmp(options->float_abi, "soft") == 0;
    return (struct variant){names[options->device->architecture],
                            soft ? NULL : fpu_of(options->device), options->float_abi};
}

const char *plan_folder(const struct options *options, struct variant variant)
{
    const char *profile = options->module ? "pic" : options->small ? "small" : "fast";
    const char *folder = text("%s/lib/keel/%s-%s", options->root, variant.architecture, profile);
    if (!is_readable(text("%s/libkeel.a", folder))) {
        die("this installation lacks the library variant %s", folder);
    }
    return folder;
}

static const char *console_object(const struct options *options)
{
    enum architecture core = options->device->architecture;
    if (strcmp(options->console, "itm") == 0 && core != ARMV7M && core != ARMV8M_MAIN) {
        die("--console=itm: a %s has no ITM; try --console=rtt", options->device->core);
    }
    return text("console-%s", options->console);
}

static strings option_objects(const struct options *options, const char *folder)
{
    strings objects = {0};
    add_if(&objects, options->no_destructors, "no-destructors");
    add_if(&objects, options->integer_printf, "printf-int");
    add_if(&objects, options->bump_heap, "heap-no-free");
    if (options->module) {
        return objects;
    }
    add_if(&objects, options->halt_on_panic, "panic-halt");
    if (options->console) {
        APPEND(objects, console_object(options));
    }
    add_if(&objects, options->semihosting, "semihosting");
    add_if(&objects, options->semihosting, "host-files");
    const char *clock = text("clock-%s", options->device->qemu ? options->device->qemu : "");
    add_if(&objects, options->device->is_board && is_readable(text("%s/%s.o", folder, clock)),
           clock);
    add_if(&objects, options->no_startup, "no-startup");
    add_if(&objects, options->sanitize, "sanitize");
    extend(&objects, guard_objects(options));
    extend(&objects, startup_objects(options));
    return objects;
}

strings plan_files(const struct options *options, struct variant variant)
{
    strings files = option_objects(options, plan_folder(options, variant));
    for (size_t i = 0; i < files.count; i++) {
        files.at[i] = text("%s.o", files.at[i]);
    }
    /* -fsanitize=undefined needs this with no option of keel's. */
    add_if(&files, !options->module, "libkeel-sanitize.a");
    if (variant.fpu) {
        APPEND(files, text("libkeel-%s-%s.a", variant.fpu, variant.float_abi));
    }
    APPEND(files, "libkeel.a");
    return files;
}
