/* What keel-config prints for --module. */
#pragma once

#include "linker/host/config/options.h"

/* As in module/build.mk. Every address comes from a table that r9 points at. */
#define MODULE_FLAGS "-fPIE -msingle-pic-base -mpic-register=r9 -mno-pic-data-is-text-relative"

enum { DEFAULT_MODULE_HEAP = 2048 };

void module_write_script(FILE *out, const struct options *options);
