/* The machine that an image is to run on. */
#pragma once

#include "host/image.h"
#include "linker/host/devices/device.h"

struct board {
    const char *machine, *core;
    bool arm7;
    bool semihosting; /* whether the image can exit */
    struct region ram;
    int icount;
};

/* `name`, if not NULL, overrides the image's own target. Dies if QEMU has no such machine. */
struct board board_of(const struct image *image, const char *name);

bool fact_is(const struct image *image, const char *key, const char *value);
