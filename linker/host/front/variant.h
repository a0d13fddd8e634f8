/* Which build of the runtime goes with the compiler's flags. */
#pragma once

#include "host/image.h"
#include "linker/host/config/options.h"
#include "linker/host/front/command.h"

/* Returns its architecture, as crt/variants.mk names it. Dies if keel ships no such variant, or if
 * the target's core could not run it. */
const char *variant_for(const struct command *command, const struct device *device);

/* Dies if an object in the image was compiled for instructions that the core lacks. */
void variant_check(const struct image *image, const struct device *device);
