/* What the loader knows of the firmware around it. One build of the library serves many cores and
 * float ABIs, so the linker script supplies the numbers. It is no part of the format. */
#pragma once

#include <stdint.h>

struct module_platform {
    uint32_t features; /* enum module_feature */
    uint32_t has_caches;
};

extern const struct module_platform __keel_module_platform;
