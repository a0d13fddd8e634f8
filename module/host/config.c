#include "module/host/config.h"

#include <string.h>

#include "module/format.h"

void module_write_script(FILE *out, const struct options *options)
{
    if (options->module_heap > MODULE_PART_LIMIT) {
        die("--module-heap is beyond the limit of %d MiB", MODULE_PART_LIMIT >> 20);
    }
    fprintf(out,
            "__keel_header_size = %zu;\n__keel_reserved_size = %d;\n__keel_heap_size = %u;\n\n%s",
            sizeof(struct module_header), MODULE_RESERVED, options->module_heap,
            read_file(text("%s/share/keel/module.ld", options->root), NULL));
}

static unsigned core_features(const struct device *device)
{
    enum { V7M = FEATURE_ARMV6M | FEATURE_ARMV7M };
    static const unsigned of[] = {[ARMV4T] = FEATURE_ARMV4T,
                                  [ARMV6M] = FEATURE_ARMV6M,
                                  [ARMV7M] = V7M | FEATURE_DSP,
                                  [ARMV8M_BASE] = FEATURE_ARMV6M | FEATURE_ARMV8M,
                                  [ARMV8M_MAIN] = V7M | FEATURE_DSP | FEATURE_ARMV8M};
    if (strcmp(device->core, "cortex-m3") == 0) {
        return V7M;
    }
    return of[device->architecture] |
           (strcmp(device->core, "cortex-m55") == 0 ? FEATURE_ARMV81M : 0);
}

static unsigned float_features(unsigned core, struct variant variant)
{
    if (!variant.fpu) {
        return 0;
    }
    return FEATURE_FPU | (strcmp(variant.float_abi, "hard") == 0 ? FEATURE_HARD_FLOAT : 0) |
           (starts_with(variant.fpu, "fpv5") ? FEATURE_FPU_V5 : 0) |
           (strstr(variant.fpu, "-sp-") ? 0 : FEATURE_FPU_DOUBLE) |
           (core & FEATURE_ARMV81M ? FEATURE_MVE | FEATURE_MVE_FLOAT : 0);
}

void module_write_platform(FILE *out, const struct device *device, struct variant variant)
{
    unsigned core = core_features(device);
    fprintf(out, "PROVIDE(__keel_module_features = 0x%x);\nPROVIDE(__keel_has_caches = %d);\n",
            core | float_features(core, variant), device->has_data_cache);
}
