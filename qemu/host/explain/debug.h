/* The image's DWARF. */
#pragma once

#include <elfutils/libdw.h>

#include "host/image.h"

/* NULL if there is none. It is opened once, for the one image of a run. */
Dwarf *debug_information(const struct image *image);
