/* Fills a workspace from an image that has been checked. */
#include <stdbool.h>
#include <string.h>

#include "module/device/loader/loader.h"

static bool suits(const struct module_header *header, uintptr_t workspace, size_t size)
{
    uintptr_t image = (uintptr_t)header;
    return workspace != 0 && size >= header->workspace_size &&
           (workspace & (header->workspace_alignment - 1)) == 0 &&
           workspace - image >= header->size && image - workspace >= header->workspace_size;
}

/* For a pointer in a packed struct: little-endian addition, a byte at a time. */
static void add_unaligned(uint8_t *byte, uint32_t addend)
{
    for (const uint8_t *end = byte + sizeof addend; byte != end; byte++) {
        addend += *byte;
        *byte = (uint8_t)addend;
        addend >>= 8;
    }
}

static void relocate(const struct module_header *header, uint8_t *workspace)
{
    const uint32_t *relocation = image_at(header, header->relocations.offset);
    for (const uint32_t *end = relocation + header->relocations.count; relocation != end;) {
        uint32_t tagged = *relocation++;
        uint32_t base = (uint32_t)(tagged & BASE_IMAGE ? (uintptr_t)header : (uintptr_t)workspace);
        uint32_t offset = tagged / 2;
        if (__builtin_expect(offset % 4 == 0, 1)) {
            *(uint32_t *)(workspace + offset) += base;
        } else {
            add_unaligned(workspace + offset, base);
        }
    }
}

static void bind_imports(const struct module_header *header, const struct keel_service *services,
                         uint8_t *workspace)
{
    struct service_search search = {services, services};
    const struct module_symbol *symbol = image_at(header, header->imports.offset);
    for (uint32_t left = header->imports.count; left; left--, symbol++) {
        const void *address =
            __keel_module_service(&search, image_at(header, symbol->name))->address;
        *(uint32_t *)(workspace + symbol->value) = (uint32_t)(uintptr_t)address;
    }
}

int __keel_module_place(const struct module_header *header, const struct keel_service *services,
                        void *workspace, size_t size)
{
    if (!suits(header, (uintptr_t)workspace, size)) {
        return KEEL_MODULE_BAD_WORKSPACE;
    }
    uint8_t *data = (uint8_t *)workspace + MODULE_RESERVED;
    memcpy(data, image_at(header, header->data.offset), header->data.count);
    memset(data + header->data.count, 0, header->zeroed_size);
    relocate(header, workspace);
    bind_imports(header, services, workspace);
    return KEEL_MODULE_OK;
}
