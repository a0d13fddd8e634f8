#include "linker/host/front/variant.h"

#include <string.h>

#include "host/attributes.h"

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

const char *variant_for(const struct command *command, const struct device *device)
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
            return shipped[i].architecture;
        }
    }
    die("no library variant for %s (%s%s) fits these compiler flags, which select the multilib "
        "'%s'; check -mcpu, -march, -mfpu and -mfloat-abi against `keel-config %s --cflags`",
        device->name, device->core, device->has_fpu ? " with an FPU" : ", no FPU", multilib,
        device->name);
}

void variant_check(const struct image *image, const struct device *device)
{
    enum { V6M = BIT(ARCH_V6M) | BIT(ARCH_V6SM), V7M = V6M | BIT(ARCH_V7) | BIT(ARCH_V7EM) };
    static const uint32_t runs[] = {
        [ARMV4T] = BIT(ARCH_V4T),
        [ARMV6M] = V6M,
        [ARMV7M] = V7M,
        [ARMV8M_BASE] = V6M | BIT(ARCH_V8M_BASE),
        [ARMV8M_MAIN] = V7M | BIT(ARCH_V8M_MAIN) | BIT(ARCH_V81M_MAIN),
    };
    uint32_t tags[TAG_COUNT] = {0};
    if (attributes_read(image, tags) &&
        (tags[TAG_CPU_ARCH] > ARCH_V81M_MAIN || (tags[TAG_FP_ARCH] && !device->has_fpu) ||
         !(runs[device->architecture] & BIT(tags[TAG_CPU_ARCH])))) {
        die("some code was compiled for instructions that %s (%s) lacks; build all of it with the "
            "flags of `keel-config %s --cflags`",
            device->name, device->core, device->name);
    }
}
