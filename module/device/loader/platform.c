#include "module/platform.h"

/* Numbers from the script. */
extern const char __keel_module_features[], __keel_has_caches[];

const struct module_platform __keel_module_platform = {(uint32_t)__keel_module_features,
                                                       (uint32_t)__keel_has_caches};
