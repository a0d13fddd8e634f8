/* What a boot ROM or a flash controller reads from fixed places in the image. */
#pragma once

#include <stdio.h>

#include "linker/host/devices/device.h"

/* Each writes the script's sections for one side of the vector table. */
void write_boot_ahead(FILE *out, const struct device *device);
void write_boot_words(FILE *out, const struct device *device);

/* How far into the image the vector table is. */
uint32_t vector_table_offset(const struct device *device);
