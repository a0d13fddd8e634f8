/* The life of an instance, from its constructors to its destructors. */
#include <stdlib.h>

#include "crt/runtime.h"
#include "module/device/loader/loader.h"

struct keel_module {
    const struct module_header *header;
    void (*release)(void *workspace); /* NULL if the workspace is the caller's */
    uintptr_t seal;
};

_Static_assert(sizeof(struct keel_module) <= MODULE_RESERVED, "it lies in the workspace");

/* Tells a loaded instance from an unloaded one, whose memory may have been used again. */
static uintptr_t seal_of(const struct keel_module *module)
{
    return (uintptr_t)module ^ (uintptr_t)module->header ^ MODULE_MAGIC;
}

static void run(struct keel_module *module, uint32_t offset)
{
    if (offset != 0) {
        KEEL_MODULE_CALL(module, (void (*)(void))((uintptr_t)module->header + offset));
    }
}

static int start(struct keel_module **module, const struct module_header *header,
                 const struct keel_service *services, void *workspace, size_t size)
{
    int result = __keel_module_place(header, services, workspace, size);
    if (result == KEEL_MODULE_OK) {
        struct keel_module *instance = workspace;
        instance->header = header;
        instance->release = NULL;
        instance->seal = seal_of(instance);
        keel_sync_code(header, header->data.offset);
        /* Set first, because a constructor may enable an interrupt whose handler reads it. */
        *module = instance;
        run(instance, header->start);
    }
    return result;
}

int keel_module_load_at(struct keel_module **module, const void *image, size_t size,
                        const struct keel_service *services, void *workspace, size_t workspace_size)
{
    struct keel_module_info info;
    int result = keel_module_check(&info, image, size, services);
    return result == KEEL_MODULE_OK ? start(module, image, services, workspace, workspace_size)
                                    : result;
}

int keel_module_load(struct keel_module **module, const void *image, size_t size,
                     const struct keel_service *services)
{
    struct keel_module_info info;
    int result = keel_module_check(&info, image, size, services);
    if (result != KEEL_MODULE_OK) {
        return result;
    }
    struct keel_module *workspace = aligned_alloc(info.workspace_alignment, info.workspace_size);
    if (!workspace) {
        return KEEL_MODULE_NO_MEMORY;
    }
    result = start(module, image, services, workspace, info.workspace_size);
    if (result == KEEL_MODULE_OK) {
        workspace->release = free;
    } else {
        free(workspace);
    }
    return result;
}

const struct module_header *__keel_module_header(const struct keel_module *module)
{
    if (!module || module->seal != seal_of(module)) {
        PANIC(KEEL_PANIC_MISUSE, "not a loaded module", module, CALLER);
    }
    return module->header;
}

void keel_module_unload(struct keel_module *module)
{
    if (!module) {
        return;
    }
    run(module, __keel_module_header(module)->stop);
    module->seal = 0;
    if (module->release) {
        module->release(module);
    }
}
