/* Matches imports to services. An image lists its imports in strcmp order, so against a table in
 * that order all the searches of one load together make a single pass. */
#include <string.h>

#include "module/device/loader/loader.h"

/* Searches from `service` up to `end` or to the end of the table. */
static const struct keel_service *scan(const struct keel_service *service,
                                       const struct keel_service *end, const char *name)
{
    for (; service != end && service->name; service++) {
        if (service->name[0] == name[0] && strcmp(service->name, name) == 0) {
            return service;
        }
    }
    return NULL;
}

const struct keel_service *__keel_module_service(struct service_search *search, const char *name)
{
    const struct keel_service *found = scan(search->next, NULL, name);
    if (!found) {
        found = scan(search->table, search->next, name);
    }
    if (!found) {
        return scan(__keel_module_services, NULL, name);
    }
    search->next = found + 1;
    return found;
}
