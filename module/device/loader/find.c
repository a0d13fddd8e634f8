#include <string.h>

#include "module/device/loader/loader.h"

void *keel_module_find(const struct keel_module *module, const char *name)
{
    const struct module_header *header = __keel_module_header(module);
    const struct module_symbol *exports = image_at(header, header->exports.offset);
    uint32_t low = 0;
    uint32_t high = header->exports.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        int order = strcmp(name, image_at(header, exports[middle].name));
        if (order == 0) {
            uint32_t tagged = exports[middle].value;
            return (tagged & BASE_IMAGE ? (char *)header : (char *)module) + tagged / 2;
        }
        if (order < 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return NULL;
}
