/* Loading relocatable modules. <keel/module_call.h> calls them, <keel/module_self.h> is for the
 * code inside one, and <keel/module_asm.h> does both for assembler. */
#ifndef KEEL_MODULE_H
#define KEEL_MODULE_H

/* Results. These values never change. */
#define KEEL_MODULE_OK             0
#define KEEL_MODULE_NOT_A_MODULE   1
#define KEEL_MODULE_NEWER_FORMAT   2
#define KEEL_MODULE_TRUNCATED      3
#define KEEL_MODULE_DAMAGED        4  /* a wrong checksum, or a table outside the image */
#define KEEL_MODULE_WRONG_CORE     5  /* instructions that the host was not built for */
#define KEEL_MODULE_WRONG_FLOAT    6  /* another float ABI, or an FPU that the host lacks */
#define KEEL_MODULE_BAD_RELOCATION 7  /* it, or an import, is outside the workspace's data */
#define KEEL_MODULE_MISSING_IMPORT 8  /* keel_module_check gives its name */
#define KEEL_MODULE_MISALIGNED     9  /* the image */
#define KEEL_MODULE_BAD_WORKSPACE  10 /* null, too small, misaligned or overlapping the image */
#define KEEL_MODULE_NO_MEMORY      11

#ifndef __ASSEMBLER__
#include <stddef.h>

#include "module_call.h"
#include "module_private.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A function or variable that the host offers to modules. A table of them ends with {0}, and is
 * searched fastest in strcmp order. NULL serves as an empty table. */
struct keel_service {
    const char *name;
    const void *address;
};
/* clang-format off */
#define KEEL_SERVICE(name) {__KEEL_STRING(name), (const void *)(__extension__(__UINTPTR_TYPE__)&(name))}
/* clang-format on */

struct keel_module_info {
    size_t image_size, image_alignment;
    size_t workspace_size, workspace_alignment;
    const char *missing_import; /* within the image, or NULL */
};

/* Checks an image as loading would, and says what it needs. `size` may be more than the image's.
 * Context: any.
 * Cost:    linear in the image's size.
 * Failure: a result above. What is not yet known in `info` is 0: `image_size` is known from the
 *          first 16 bytes, so a receiver can learn how much is still to come, and the rest once the
 *          checksum holds. */
__attribute__((warn_unused_result)) int keel_module_check(struct keel_module_info *info,
                                                          const void *image, size_t size,
                                                          const struct keel_service *services);

/* Makes an instance in `workspace` and runs its constructors. The code runs in place, so the image
 * must stay as it is until the last instance is unloaded. It must be aligned to 4, or as its most
 * aligned constant is. `services` need not outlast the call.
 * Context: any in which the constructors may run; privileged on Cortex-M7 and M55.
 * Cost:    linear in the image's size, its relocations and its zeroed data.
 * Failure: a result above. Nothing has then been written or run, and `*module` is as it was. */
__attribute__((warn_unused_result)) int keel_module_load_at(struct keel_module **module,
                                                            const void *image, size_t size,
                                                            const struct keel_service *services,
                                                            void *workspace, size_t workspace_size);

/* keel_module_load_at, with a workspace from the heap. */
__attribute__((warn_unused_result)) int keel_module_load(struct keel_module **module,
                                                         const void *image, size_t size,
                                                         const struct keel_service *services);

/* Runs the instance's destructors, then frees its workspace if that came from the heap.
 * Context: any, once no call, callback or interrupt can enter the instance.
 * Cost:    the destructors.
 * Failure: NULL is ignored. Unloading twice panics. */
void keel_module_unload(struct keel_module *module);

/* Returns the address of an exported function, or of this instance's copy of a variable.
 * Context: any.
 * Cost:    a binary search of the exports.
 * Failure: NULL if there is no such export. An unloaded instance panics. */
void *keel_module_find(const struct keel_module *module, const char *name);

/* keel_module_find, typed by a declaration of `name` that the host and the module share. */
#define KEEL_MODULE_FIND(module, name)                                                             \
    ((__typeof__(name) *)(__UINTPTR_TYPE__)keel_module_find(module, __KEEL_STRING(name)))

/* Returns a result in words.
 * Context: any. Cost: about 300 bytes of flash. Failure: none. */
const char *keel_module_error(int result);

/* Builds an image file into the firmware, aligned to 32, as `name` and `name_size`. */
#define KEEL_MODULE_EMBED(name, path)                                                              \
    __asm__(__KEEL_STRING(__KEEL_EMBED_BEGIN(name)) ".incbin \"" path                              \
                                                    "\";" __KEEL_STRING(__KEEL_EMBED_END(name)));  \
    KEEL_MODULE_DECLARE(name)

/* Declares those two. keel.mk and keel_embed_module define them for each module, as NAME_image. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define KEEL_MODULE_DECLARE(name)                                                                  \
    extern const unsigned char name[] __asm__(#name);                                              \
    extern const size_t name##_size __asm__(#name "_size")
/* NOLINTEND(bugprone-macro-parentheses) */

#ifdef __cplusplus
}
#endif
#endif
#endif
