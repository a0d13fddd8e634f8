/* Fills keel.ld in for one target. */
#pragma once

#include <stdio.h>

#include "linker/host/config/options.h"

void script_write(FILE *out, const struct options *options);

bool has_quirk(const struct device *device, const char *quirk);
bool has_ram_banks(const struct device *device);
