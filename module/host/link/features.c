/* What a module or its host needs of the core, from what its objects were compiled for. */
#include "host/attributes.h"
#include "module/host/link/module.h"

enum { FP_ARCH_V5 = 7, HARD_FP_SINGLE_ONLY = 1, MVE_WITH_FLOAT = 2 };

static uint32_t architecture_features(uint32_t architecture)
{
    const uint32_t v7m = FEATURE_ARMV6M | FEATURE_ARMV7M;
    switch (architecture) {
    case ARCH_V4T:
        return FEATURE_ARMV4T;
    case ARCH_V6M:
    case ARCH_V6SM:
        return FEATURE_ARMV6M;
    case ARCH_V7:
        return v7m;
    case ARCH_V7EM:
        return v7m | FEATURE_DSP;
    case ARCH_V8M_BASE:
        return FEATURE_ARMV6M | FEATURE_ARMV8M;
    case ARCH_V8M_MAIN:
        return v7m | FEATURE_ARMV8M;
    case ARCH_V81M_MAIN:
        return v7m | FEATURE_ARMV8M | FEATURE_ARMV81M;
    default:
        die("an object is built for an architecture that is neither ARMv4T nor a Cortex-M's "
            "(Tag_CPU_arch is %u); build everything with keel-config's flags",
            architecture);
    }
}

uint32_t features_of(const struct image *elf, bool hard_float)
{
    uint32_t tags[TAG_COUNT] = {0};
    if (!attributes_read(elf, tags)) {
        die("the script must keep .ARM.attributes, by which modules are matched to the core");
    }
    bool has_fpu = tags[TAG_FP_ARCH] != 0;
    return architecture_features(tags[TAG_CPU_ARCH]) | (hard_float ? FEATURE_HARD_FLOAT : 0) |
           (tags[TAG_DSP_EXTENSION] ? FEATURE_DSP : 0) | (has_fpu ? FEATURE_FPU : 0) |
           (has_fpu && tags[TAG_HARD_FP_USE] != HARD_FP_SINGLE_ONLY ? FEATURE_FPU_DOUBLE : 0) |
           (tags[TAG_FP_ARCH] >= FP_ARCH_V5 ? FEATURE_FPU_V5 : 0) |
           (tags[TAG_MVE_ARCH] ? FEATURE_MVE : 0) |
           (tags[TAG_MVE_ARCH] == MVE_WITH_FLOAT ? FEATURE_MVE_FLOAT : 0);
}
