#include "qemu/host/search.h"

#include <string.h>

const char *image_string(const struct image *image, uint32_t address)
{
    const uint8_t *bytes = address ? image_bytes(image, address, 1) : NULL;
    return bytes && memchr(bytes, '\0', (size_t)(image->file + image->file_size - bytes))
               ? (const char *)bytes
               : NULL;
}

bool image_holds(const struct image *image, const char *ending)
{
    for (size_t i = 0; i < image->sections.count; i++) {
        const struct section *section = &image->sections.at[i];
        if (section->bytes && (section->flags & SHF_ALLOC) &&
            memmem(section->bytes, section->size, ending, strlen(ending) + 1)) {
            return true;
        }
    }
    return false;
}
