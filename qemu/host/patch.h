/* Changes to keel-run's private copy of an image. The file itself is never written. */
#pragma once

#include "host/image.h"

/* Bytes for QEMU to place in memory at each reset. */
struct blob {
    uint32_t address, size;
    const uint8_t *bytes;
};

/* Makes start-up pass `arguments` to main, and returns them as they must lie on the stack. An image
 * that cannot take them gives an empty blob, or is refused if there are any beside argv[0]. */
struct blob patch_arguments(struct image *image, strings arguments);

/* A way to stop at a function's entry. A breakpoint there would make QEMU single-step the whole
 * page, so the function instead branches to `landing`, past the code, where a breakpoint is free.
 */
struct trap {
    uint32_t entry; /* the symbol's value, or 0 if the image has no such function */
    uint32_t landing;
    uint8_t original[4];
};

struct trap patch_trap(struct image *image, const char *function);
