#include "module/platform.h"

/* The link step fills this in. Left as it is, it refuses every module. */
const struct module_platform __keel_module_platform = {0};
