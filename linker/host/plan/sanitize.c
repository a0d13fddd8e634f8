/* --sanitize keeps a shadow of the main RAM, a byte for each 8, in the last ninth of it. */
#include "linker/host/plan/plan.h"

/* A partial granule's reason is in the next byte. */
enum { SPARE = 8 };

static uint32_t shadow_start(const struct region *watched)
{
    return watched->origin + watched->size;
}

static uint32_t shadow_offset(const struct region *watched)
{
    return shadow_start(watched) - watched->origin / 8;
}

const struct device *without_shadow(const struct device *device)
{
    struct device *smaller = allocate(1, sizeof *smaller);
    *smaller = *device;
    smaller->ram.size = (device->ram.size - SPARE) / 9 / 8 * 64;
    return smaller;
}

strings sanitize_compiler_flags(const struct options *options)
{
    strings flags = {0};
    /* GCC defines what a shift into the sign bit gives, and firmware is full of 1 << 31. */
    EXTEND(flags, "-fsanitize=kernel-address,undefined", "-fno-sanitize=shift-base",
           "-fno-sanitize-recover=undefined",
           text("-fasan-shadow-offset=0x%x", shadow_offset(&options->device->ram)));
    /* A check in line would look up the shadow of a device's register. */
    EXTEND(flags, "--param=asan-stack=1", "--param=asan-globals=1",
           "--param=asan-instrument-allocas=1",
           "--param=asan-instrumentation-with-call-threshold=0");
    /* A jump to free would hide who called it. */
    APPEND(flags, "-fno-optimize-sibling-calls");
    return flags;
}

strings sanitize_linker_flags(const struct options *options)
{
    strings flags = {0};
    char *rest =
        read_file(text("%s/sanitized.txt", plan_folder(options, plan_variant(options))), NULL);
    for (const char *name; (name = split_off(&rest, "\n")) && *name;) {
        APPEND(flags, text("--wrap=%s", name));
    }
    return flags;
}

void write_shadow(FILE *out, const struct options *options)
{
    const struct region *watched = &options->device->ram;
    step_if(out, true, "wipe_shadow");
    fprintf(out,
            "__keel_watched_start = 0x%x;\n__keel_watched_size = 0x%x;\n"
            "__keel_shadow_offset = 0x%x;\n__keel_shadow_start = 0x%x;\n"
            "__keel_shadow_end = 0x%x;\n"
            "__keel_globals_start = ADDR(.keel.globals);\n"
            "__keel_globals_end = ADDR(.keel.globals) + SIZEOF(.keel.globals);\n"
            "__keel_constants_start = ADDR(.rodata);\n__keel_constants_size = SIZEOF(.rodata);\n"
            "ASSERT(ORIGIN(RAM) + LENGTH(RAM) <= __keel_shadow_start,\n"
            "       \"keel: the kept script leaves no RAM for --sanitize: print it with that "
            "option\")\n",
            watched->origin, watched->size, shadow_offset(watched), shadow_start(watched),
            shadow_start(watched) + watched->size / 8 + SPARE);
}
