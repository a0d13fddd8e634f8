/* Refuses an image that the linker has accepted, but that would go wrong unnoticed. */
#include "host/kernels.h"
#include "linker/host/front/link.h"

void refuse_faults(link_faults faults)
{
    for (const struct link_fault *fault = faults.at; fault != faults.at + faults.count; fault++) {
        if (!fault->is_doubtful) {
            die("%s: %s", fault->message, fault->remedy);
        }
        fprintf(stderr, "keel: warning: %s: %s\n", fault->message, fault->remedy);
    }
}

void refuse_unsupported(const struct link *link, const struct image *image)
{
    const struct device *device = link->device;
    link_faults faults = {0};
    /* lld copies one object's attributes, where ld merges them all. */
    if (!link->command->is_lld) {
        find_wrong_core(image, device->name, device->core, device->has_fpu, &faults);
    }
    find_unsupported(image, link->symbols, &faults);
    find_kernel_faults(image, link->symbols, &faults);
    refuse_faults(faults);
    if (image_symbol(image, "on_exit") && image_symbol(image, "__register_exitproc")) {
        die("keel's exit would not run what newlib's on_exit registers: use atexit");
    }
}
