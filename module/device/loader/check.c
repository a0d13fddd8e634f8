/* Decides whether an image can be loaded. It reads nothing outside the image and writes only
 * `info`. The checksum catches accidents; the other checks hold even if it is right. */
#include <stdbool.h>

#include "module/device/loader/loader.h"
#include "module/platform.h"

static bool is_alignment(uint32_t value)
{
    return value >= 4 && value <= MODULE_SIZE_LIMIT && (value & (value - 1)) == 0;
}

static bool table_fits(const struct module_header *header, const struct module_table *table,
                       unsigned item_size_log2)
{
    return table->offset % 4 == 0 && table->offset <= header->size &&
           table->count <= (header->size - table->offset) >> item_size_log2;
}

static bool is_well_formed(const struct module_header *header)
{
    return is_alignment(header->alignment) && is_alignment(header->workspace_alignment) &&
           table_fits(header, &header->data, 0) && table_fits(header, &header->relocations, 2) &&
           table_fits(header, &header->imports, 3) && table_fits(header, &header->exports, 3) &&
           header->workspace_size <= MODULE_SIZE_LIMIT &&
           header->zeroed_size <= MODULE_SIZE_LIMIT &&
           MODULE_RESERVED + header->data.count + header->zeroed_size <= header->workspace_size &&
           header->start < header->size && header->stop < header->size &&
           *(const char *)image_at(header, header->size - 1) == '\0';
}

static bool exports_fit(const struct module_header *header)
{
    const struct module_symbol *symbol = image_at(header, header->exports.offset);
    for (uint32_t left = header->exports.count; left; left--, symbol++) {
        uint32_t limit = symbol->value & BASE_IMAGE ? header->size : header->workspace_size;
        if (symbol->name >= header->size || symbol->value / 2 > limit) {
            return false;
        }
    }
    return true;
}

static int check_envelope(struct keel_module_info *info, const struct module_header *header,
                          size_t size)
{
    if ((uintptr_t)header % 4 != 0) {
        return KEEL_MODULE_MISALIGNED;
    }
    if (size >= sizeof header->magic && header->magic != MODULE_MAGIC) {
        return KEEL_MODULE_NOT_A_MODULE;
    }
    if (size < offsetof(struct module_header, alignment)) {
        return KEEL_MODULE_TRUNCATED;
    }
    if (header->version != MODULE_VERSION) {
        return KEEL_MODULE_NEWER_FORMAT;
    }
    if (header->size < sizeof *header || header->size > MODULE_SIZE_LIMIT || header->size % 4) {
        return KEEL_MODULE_DAMAGED;
    }
    info->image_size = header->size;
    if (size < header->size) {
        return KEEL_MODULE_TRUNCATED;
    }
    bool intact = module_checksum(header) == header->checksum && is_well_formed(header);
    return intact && exports_fit(header) ? KEEL_MODULE_OK : KEEL_MODULE_DAMAGED;
}

static int check_features(uint32_t needed, uint32_t offered)
{
    uint32_t lacking = (needed & ~offered) | ((needed ^ offered) & FEATURE_HARD_FLOAT);
    if (lacking & ~(uint32_t)FLOAT_FEATURES) {
        return KEEL_MODULE_WRONG_CORE;
    }
    return lacking ? KEEL_MODULE_WRONG_FLOAT : KEEL_MODULE_OK;
}

/* Returns the number of offsets, from MODULE_RESERVED on, at which a word lies within `bytes`. */
static uint32_t word_positions(uint32_t bytes)
{
    return bytes < 4 ? 0 : bytes - 3;
}

static int check_relocations(const struct module_header *header)
{
    uint32_t limit = module_tagged(word_positions(header->data.count), BASE_WORKSPACE);
    const uint32_t *relocation = image_at(header, header->relocations.offset);
    for (const uint32_t *end = relocation + header->relocations.count; relocation != end;) {
        if (*relocation++ - module_tagged(MODULE_RESERVED, BASE_WORKSPACE) >= limit) {
            return KEEL_MODULE_BAD_RELOCATION;
        }
    }
    return KEEL_MODULE_OK;
}

static int check_imports(struct keel_module_info *info, const struct module_header *header,
                         const struct keel_service *services)
{
    struct service_search search = {services, services};
    uint32_t limit = word_positions(header->data.count + header->zeroed_size);
    const struct module_symbol *symbol = image_at(header, header->imports.offset);
    for (uint32_t left = header->imports.count; left; left--, symbol++) {
        if (symbol->name >= header->size) {
            return KEEL_MODULE_DAMAGED;
        }
        if (symbol->value % 4 != 0 || symbol->value - MODULE_RESERVED >= limit) {
            return KEEL_MODULE_BAD_RELOCATION;
        }
        if (!__keel_module_service(&search, image_at(header, symbol->name))) {
            info->missing_import = image_at(header, symbol->name);
            return KEEL_MODULE_MISSING_IMPORT;
        }
    }
    return KEEL_MODULE_OK;
}

int keel_module_check(struct keel_module_info *info, const void *image, size_t size,
                      const struct keel_service *services)
{
    const struct module_header *header = image;
    *info = (struct keel_module_info){0};
    int result = check_envelope(info, header, size);
    if (result != KEEL_MODULE_OK) {
        return result;
    }
    info->image_alignment = header->alignment;
    info->workspace_size = header->workspace_size;
    info->workspace_alignment = header->workspace_alignment;

    result = check_features(header->features, __keel_module_platform.features);
    if (result == KEEL_MODULE_OK && ((uintptr_t)image & (header->alignment - 1)) != 0) {
        result = KEEL_MODULE_MISALIGNED;
    }
    if (result == KEEL_MODULE_OK) {
        result = check_relocations(header);
    }
    return result == KEEL_MODULE_OK ? check_imports(info, header, services) : result;
}
