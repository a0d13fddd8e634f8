/* What the support for tasks needs to know of the core, beyond port.h. */
#pragma once

#include <stdbool.h>

#include "crt/runtime.h"

#if __ARM_ARCH_PROFILE == 'M'
#include "cortex-m/core.h"
#else
#include "arm7/core.h"
#endif
