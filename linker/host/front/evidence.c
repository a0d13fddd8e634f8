#include "linker/host/front/evidence.h"

#include "linker/host/front/code_scan.h"

bool is_live(const struct image *image, const char *name)
{
    return image && image_symbol(image, name);
}

uint32_t span(const struct image *image, const char *start, const char *end)
{
    if (!is_live(image, start) || !is_live(image, end)) {
        return 0;
    }
    return image_symbol(image, end)->value - image_symbol(image, start)->value;
}

bool is_keels(const struct image *image, const char *name, const char *own_name)
{
    return is_live(image, name) && is_live(image, own_name) &&
           image_symbol(image, name)->value == image_symbol(image, own_name)->value;
}

/* Only `msr control` drops privilege, and keel's own uses, at reset and on leaving a fault, clear
 * the register. A module's code is not in the image to be looked at. */
bool may_drop_privilege(const struct image *image)
{
    int own = 1 + (is_live(image, "__keel_leave_exception") &&
                   !is_keels(image, "__keel_leave_exception", "__keel_panic_finish"));
    return image &&
           (is_live(image, "__keel_module_platform") || count_writes(image, SPECIAL_CONTROL) > own);
}
