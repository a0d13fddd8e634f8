/* Strings among the bytes that an image loads. */
#pragma once

#include "host/image.h"

/* The string at a run-time address, or NULL if the file has none there. */
const char *image_string(const struct image *image, uint32_t address);

/* Whether some string ends with `ending`. */
bool image_holds(const struct image *image, const char *ending);
