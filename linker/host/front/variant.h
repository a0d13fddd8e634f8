/* Which build of the library suits the compiler's flags. */
#pragma once

#include "linker/host/front/command.h"
#include "linker/host/plan/plan.h"

/* Dies if keel ships none, or if the device cannot run it. */
struct variant variant_for(const struct command *command, const struct device *device);
