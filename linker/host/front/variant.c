#include "linker/host/front/variant.h"

#include <string.h>

#define BIT(architecture) (1U << (architecture))
#define MAINLINE          (BIT(ARMV7M) | BIT(ARMV8M_MAIN))

static const struct {
    const char *multilib; /* how its name starts */
    const char *architecture;
    unsigned runs_on;
} shipped[] = {
    {".", "armv4t", BIT(ARMV4T)},
    {"thumb/nofp", "thumbv4t", BIT(ARMV4T)},
    {"thumb/v6-m/", "armv6m", BIT(ARMV6M) | BIT(ARMV8M_BASE)},
    {"thumb/v8-m.base/", "armv6m", BIT(ARMV8M_BASE)},
    {"thumb/v7-m/", "armv7m", MAINLINE},
    {"thumb/v7e-m", "armv7m", MAINLINE},
    {"thumb/v8-m.main", "armv7m", BIT(ARMV8M_MAIN)},
    {"thumb/v8.1-m.main", "armv7m", BIT(ARMV8M_MAIN)},
};

/* A multilib for an FPU has a name such as thumb/v7e-m+fp/hard. */
static struct variant with_floats(const char *architecture, const char *multilib)
{
    if (!strchr(multilib, '+')) {
        return (struct variant){architecture, NULL, "soft"};
    }
    const char *fpu = starts_with(multilib, "thumb/v7e-m+fp/") ? "fpv4-sp-d16"
                      : strstr(multilib, "+dp")                ? "fpv5-d16"
                                                               : "fpv5-sp-d16";
    return (struct variant){architecture, fpu, file_name(multilib)};
}

struct variant variant_for(const struct command *command, const struct device *device)
{
    const char *multilib = command->multilib;
    if (command->big_endian) {
        die("keel ships no big-endian library");
    }
    bool uses_fpu = strchr(multilib, '+') != NULL;
    bool too_new = starts_with(multilib, "thumb/v7e-m") && strcmp(device->core, "cortex-m3") == 0;
    for (size_t i = 0; i < COUNT(shipped); i++) {
        if (starts_with(multilib, shipped[i].multilib) && !too_new &&
            (shipped[i].runs_on & BIT(device->architecture)) && (device->has_fpu || !uses_fpu)) {
            return with_floats(shipped[i].architecture, multilib);
        }
    }
    die("no library variant for %s (%s%s) fits these compiler flags, which select the multilib "
        "'%s'; check -mcpu, -march, -mfpu and -mfloat-abi against `keel-config %s --cflags`",
        device->name, device->core, device->has_fpu ? " with an FPU" : ", no FPU", multilib,
        device->name);
}
