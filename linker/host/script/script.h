/* Fills keel.ld in for one target. */
#pragma once

#include "linker/host/config/options.h"

char *script_text(const struct options *options);

/* Start-up needs the table of RAM banks only if one of them holds something. A script that has no
 * table comes back as it is. */
const char *script_without_bank_table(const char *script, const struct device *device);

bool has_quirk(const struct device *device, const char *quirk);
