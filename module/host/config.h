/* What keel-config adds for a module, and for firmware that loads one. */
#pragma once

#include "linker/host/plan/plan.h"

/* As in module/build.mk. Every address comes from a table that r9 points at. */
#define MODULE_FLAGS "-fPIE -msingle-pic-base -mpic-register=r9 -mno-pic-data-is-text-relative"

enum { DEFAULT_MODULE_HEAP = 2048 };

void module_write_script(FILE *out, const struct options *options);

/* Tells the loader, if the firmware has it, what core and float ABI it serves. */
void module_write_platform(FILE *out, const struct device *device, struct variant variant);
